#include "supervisor/kernels/search_checkpoint.h"

#include "model/protocol/messages.h"
#include "system/files/atomic_file.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <chrono>

namespace clgauge {
namespace {

void removeStaleSearches(const std::filesystem::path& folder) {
    constexpr std::chrono::days longest(30);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code unknown;
        const auto written = entry->last_write_time(unknown);
        const std::filesystem::path ending = entry->path().extension();
        if (!unknown && (ending == ".search" || ending == ".lock") &&
            std::filesystem::file_time_type::clock::now() - written > longest)
            std::filesystem::remove(entry->path(), unknown);
    }
}

} // namespace

SearchCheckpoint::SearchCheckpoint(const std::filesystem::path& folder, const std::string& key,
                                   const RunAnswers& answers)
    : answers_(answers) {
    if (folder.empty())
        return;
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    removeStaleSearches(folder);
    lockFile_ = folder / (key + ".lock");
    if (lock_.emplace(lockFile_, JournalLock::Mode::Create).file() < 0)
        lock_.emplace(lockFile_, JournalLock::Mode::Existing);
    if (lock_->file() >= 0 && !lock_->taken())
        file_ = folder / (key + ".search");
}

SearchCheckpoint::~SearchCheckpoint() {
    std::error_code ignored;
    if (!file_.empty())
        std::filesystem::remove(lockFile_, ignored);
}

// A line is a number and one of the worker's messages: a combination's results, or an answer that later ones
// have.
SearchCheckpoint::Contents SearchCheckpoint::read() const {
    Contents contents;
    std::ifstream stream(file_, std::ios::binary);
    try {
        for (std::string line; std::getline(stream, line);) {
            const std::size_t space = line.find(' ');
            const auto number = parseCount(std::string_view(line).substr(0, space));
            if (!number || space == std::string::npos)
                break;
            protocol::Message message = protocol::parseMessage(std::string_view(line).substr(space + 1));
            if (auto* sampled = std::get_if<protocol::Sampled>(&message))
                contents.combinations[*number] = std::move(sampled->results);
            else if (auto* listed = std::get_if<protocol::OutputListed>(&message))
                contents.answers[*number] = std::move(*listed);
        }
    } catch (const InputError&) {
        // The search was killed within this line.
    }
    return contents;
}

std::string SearchCheckpoint::linesOf(std::size_t combination, const std::vector<Result>& results) {
    std::string lines;
    const auto append = [&](std::size_t number, const protocol::Message& message) {
        lines += std::to_string(number) + ' ' + protocol::toLine(message);
    };
    for (const Result& result : results) {
        if (result.answer > 0 && answersWritten_.insert(result.answer).second)
            append(result.answer, answers_.listingOf(result.answer));
    }
    append(combination, protocol::Sampled{results});
    return lines;
}

void SearchCheckpoint::begin(const Combinations& combinations) {
    if (file_.empty())
        return;
    std::string lines;
    for (const auto& [combination, results] : combinations)
        lines += linesOf(combination, results);
    try {
        writeAtomically(file_, lines);
        stream_.open(file_, std::ios::binary | std::ios::app);
    } catch (const InputError&) {
        // The journal lies on the same disk, and tells the user.
    }
}

void SearchCheckpoint::add(std::size_t combination, const std::vector<Result>& results) {
    if (stream_.is_open())
        stream_ << linesOf(combination, results) << std::flush;
}

void SearchCheckpoint::remove() {
    stream_.close();
    std::error_code ignored;
    if (!file_.empty())
        std::filesystem::remove(file_, ignored);
}

} // namespace clgauge
