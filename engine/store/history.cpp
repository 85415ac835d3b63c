#include "store/history.h"

#include "store/journal.h"
#include "store/journal_replay.h"
#include "store/run_file.h"
#include "system/files/atomic_file.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>
#include <uv.h>

namespace clgauge {
namespace {

std::filesystem::path userDataFolder() {
#if defined(_WIN32)
    return pathFromUtf8(systemVariable("LOCALAPPDATA"));
#elif defined(__APPLE__)
    return pathFromUtf8(systemText(uv_os_homedir)) / "Library/Application Support";
#else
    const std::filesystem::path chosen = pathFromUtf8(systemVariable("XDG_DATA_HOME"));
    return chosen.is_absolute() ? chosen : pathFromUtf8(systemText(uv_os_homedir)) / ".local/share";
#endif
}

namespace fs = std::filesystem;

constexpr std::string_view summariesName = "summaries.cache";
constexpr std::string_view removedEnding = ".deleted";
// Reading a folder of new runs takes a while, and the window may be closed halfway.
constexpr std::size_t runsBetweenCaches = 100;

bool isThere(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

FileStamp stampOf(const fs::path& path) {
    std::error_code ignored;
    return {fs::file_size(path, ignored),
            std::to_string(
                static_cast<std::int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count()))};
}

fs::path removedFormOf(fs::path path) {
    return path += removedEnding;
}

/// Removed runs whose grace is over, and the drafts that a crash left.
void sweepIfStale(const fs::path& path) {
    const std::string name = toUtf8(path.filename());
    if (!name.ends_with(removedEnding) && !(name.starts_with(".clgauge-") && name.ends_with(".tmp")))
        return;
    std::error_code error;
    const auto modified = fs::last_write_time(path, error);
    if (!error && modified < fs::file_time_type::clock::now() - History::daysOfGrace)
        fs::remove(path, error);
}

void checkMoved(const std::error_code& error, std::string_view verb, const fs::path& path) {
    if (error)
        refuseFile(verb, path, error.message());
}

void refuseIfLive(const JournalLock& lock) {
    if (lock.taken())
        throw InputError("That run is still being measured.");
}

/// Without summaries.
std::map<std::string, HistoryEntry> entriesIn(const fs::path& folder) {
    std::map<std::string, HistoryEntry> found;
    std::error_code error;
    for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        const fs::path& path = item->path();
        std::error_code ignored;
        if (!item->is_regular_file(ignored))
            continue;
        sweepIfStale(path);
        const bool journal = path.extension() == journalEnding;
        const std::string key = toUtf8(path.stem()) + ".json";
        // macOS leaves "._NAME" beside each file on a foreign disk.
        if ((!journal && path.extension() != ".json") || key.starts_with('.'))
            continue;
        // After a crash at the very end there are both, and the run file is whole.
        if (!journal || !found.contains(key))
            found[key] = {.key = key, .journal = journal, .stamp = stampOf(path)};
    }
    if (error != std::errc::no_such_file_or_directory)
        checkMoved(error, "list", folder);
    return found;
}

} // namespace

std::filesystem::path historyFolder() {
    std::error_code ignored;
    if (const std::filesystem::path chosen = pathFromUtf8(systemVariable("CLGAUGE_HISTORY")); !chosen.empty())
        return std::filesystem::absolute(chosen, ignored);
    const std::filesystem::path data = userDataFolder();
    return data.is_absolute() ? data / "clgauge" / "history" : std::filesystem::path();
}

History::History(fs::path folder) : folder_(std::move(folder)) {}

fs::path History::fileOf(const std::string& key) const {
    return folder_ / pathFromUtf8(key);
}

void History::scan() {
    if (!std::exchange(scanned_, true))
        loadCache();
    std::map<std::string, HistoryEntry> found = entriesIn(folder_);
    for (auto& [key, entry] : found) {
        const auto known = entries_.find(key);
        if (known == entries_.end())
            continue;
        HistoryEntry& before = known->second;
        // Reading a live journal again and again would disturb the run that it belongs to.
        const bool same = before.state == HistoryEntry::State::Live
                              ? JournalLock(journalOf(fileOf(key)), JournalLock::Mode::Existing).taken()
                              : before.stamp == entry.stamp;
        if (same && before.journal == entry.journal)
            entry = std::move(before);
        else
            entry.summary = std::move(before.summary);
    }
    entries_ = std::move(found);
}

bool History::readNext() {
    const auto unread = std::find_if(entries_.rbegin(), entries_.rend(), [](const auto& entry) {
        return entry.second.state == HistoryEntry::State::Unread;
    });
    const bool any = unread != entries_.rend();
    if (any)
        read(unread->second);
    if (uncached_ >= (any ? runsBetweenCaches : 1))
        saveCache();
    return any;
}

void History::readLatest(std::uint64_t mostBytes) {
    std::uint64_t bytes = 0;
    for (auto named = entries_.rbegin(); named != entries_.rend() && bytes < mostBytes; ++named) {
        HistoryEntry& entry = named->second;
        if (entry.state != HistoryEntry::State::Unread || entry.journal || entry.stamp.size > mostBytes)
            continue;
        bytes += entry.stamp.size;
        read(entry);
    }
    if (uncached_ > 0)
        saveCache();
}

void History::read(HistoryEntry& entry) {
    const fs::path file = fileOf(entry.key);
    entry.state = HistoryEntry::State::Ready;
    try {
        // With the lock, no other process can be recovering it too. It may have done so just before.
        const JournalLock lock(journalOf(file), JournalLock::Mode::Existing);
        if (isThere(file)) {
            entry.journal = false;
            entry.stamp = stampOf(file);
            entry.summary = summarise(readRun(file));
            std::error_code ignored;
            if (lock.file() >= 0 && !lock.taken())
                fs::remove(journalOf(file), ignored);
        } else if (lock.taken()) {
            entry.summary = summarise(readJournal(journalOf(file), JournalPart::Opening));
            entry.state = HistoryEntry::State::Live;
        } else {
            const Run run = readJournal(journalOf(file), JournalPart::AfterCrash);
            entry.summary = summarise(run);
            try {
                if (lock.file() >= 0)
                    replaceJournal(file, run);
            } catch (const InputError&) {
                // On a full or read-only disk the journal itself serves.
            }
            entry.journal = !isThere(file);
            entry.stamp = stampOf(entry.journal ? journalOf(file) : file);
        }
        uncached_ += entry.journal ? 0 : 1;
    } catch (const InputError& error) {
        entry.state = HistoryEntry::State::Damaged;
        entry.problem = error.what();
    }
}

std::vector<HistoryEntry> History::entries() const {
    return mapped(entries_, [](const auto& entry) { return entry.second; });
}

void History::loadCache() {
    try {
        for (auto& [key, cached] : summaryCacheFromJson(readFile(folder_ / summariesName, largestRunFile)))
            entries_[key] = {key, HistoryEntry::State::Ready, false, cached.stamp, std::move(cached.summary)};
    } catch (const InputError&) {
        // The run files say it all again.
    }
}

void History::saveCache() {
    uncached_ = 0;
    SummaryCache cache;
    for (const auto& [key, entry] : entries_) {
        if (entry.state == HistoryEntry::State::Ready && !entry.journal)
            cache[key] = {entry.stamp, entry.summary};
    }
    try {
        writeAtomically(folder_ / summariesName, toJson(cache));
    } catch (const InputError&) {
        // Without it the next listing is slower, no more.
    }
}

std::string History::add(const Run& run) {
    std::string key = newHistoryKey(run.environment.started);
    replaceJournal(fileOf(key), run);
    return key;
}

void History::reword(const std::string& key, const RunWording& wording) {
    const fs::path file = fileOf(key);
    const JournalLock lock(journalOf(file), JournalLock::Mode::Existing);
    refuseIfLive(lock);
    if (!isThere(file) && lock.file() >= 0)
        replaceJournal(file, readJournal(journalOf(file), JournalPart::AfterCrash));
    // Names the cause where the file has gone, or is not a run that this release may rewrite.
    readRun(file);
    writeAtomically(file, reworded(readText(file, largestRunFile), wording));
    // A coarse clock may give the new file the old one's stamp.
    if (const auto known = entries_.find(key); known != entries_.end())
        known->second.state = HistoryEntry::State::Unread;
}

void History::remove(const std::string& key) {
    const JournalLock lock(journalOf(fileOf(key)), JournalLock::Mode::Existing);
    refuseIfLive(lock);
    for (const fs::path& path : {journalOf(fileOf(key)), fileOf(key)}) {
        if (!isThere(path))
            continue;
        // The grace counts from now. Dated after the move, it could be swept away in between.
        std::error_code error;
        fs::last_write_time(path, fs::file_time_type::clock::now(), error);
        fs::rename(path, removedFormOf(path), error);
        checkMoved(error, "delete", path);
    }
}

void History::restore(const std::string& key) {
    bool any = false;
    for (const fs::path& path : {fileOf(key), journalOf(fileOf(key))}) {
        if (!isThere(removedFormOf(path)) || isThere(path))
            continue;
        std::error_code error;
        fs::rename(removedFormOf(path), path, error);
        checkMoved(error, "restore", path);
        any = true;
    }
    if (!any)
        refuseFile("restore", fileOf(key), "it is not among the deleted runs any more");
}

std::string newHistoryKey(std::string_view started) {
    std::string time;
    for (const char character : started.substr(0, 19)) {
        if (character == 'T' || character == '-')
            time += '-';
        else if (isDigit(character))
            time += character;
    }
    return fmt::format("{}-{:08x}.json", time.empty() ? "run" : time, std::random_device()());
}

Run readFromHistory(const fs::path& runFile) {
    const fs::path journal = journalOf(runFile);
    try {
        if ((runFile == journal || !isThere(runFile)) && isThere(journal)) {
            const JournalLock lock(journal, JournalLock::Mode::Existing);
            return readJournal(journal, lock.taken() ? JournalPart::SoFar : JournalPart::AfterCrash);
        }
    } catch (const InputError&) {
        // It may have come to its end just now.
        if (runFile == journal || !isThere(runFile))
            throw;
    }
    return readRun(runFile);
}

} // namespace clgauge
