#include "store/reference_runs.h"

#include "embedded/reference_files.h"
#include "model/json/document_kind.h"
#include "model/json/run_json.h"
#include "store/history.h"
#include "store/journal.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace clgauge {
namespace {

constexpr std::string_view referencePrefix = "reference:";

std::string referenceTitle(std::string_view name) {
    std::string title(name);
    for (char& character : title) {
        if (character >= 'a' && character <= 'z')
            character = static_cast<char>(character - 'a' + 'A');
    }
    return "Reference: " + title;
}

/// All that comes before the results, which is a thirtieth of the file.
Run outlineOf(const embedded::JsonFile& file) {
    constexpr std::string_view results = "\"results\":";
    std::string text;
    for (const std::string_view piece : file.pieces) {
        const std::size_t end = piece.find(results);
        text += piece.substr(0, end);
        if (end != std::string_view::npos)
            break;
    }
    return runFromJson(text.append(results).append("[]}"));
}

ReferenceRun listingOf(const embedded::JsonFile& file) {
    const Run run = outlineOf(file);
    const Device& device = *findDevice(run, run.plan.value().devices.at(0));
    return {.word = fmt::format("{}{}", referencePrefix, file.name),
            .title = referenceTitle(file.name),
            .device = device.name,
            .driver = platformOf(run, device).name + ' ' + textOf(device.properties, "CL_DRIVER_VERSION"),
            .date = std::string(split(run.environment.started, 'T').front()),
            .deviceId = device.id,
            .deviceIndex = static_cast<std::size_t>(&device - run.devices.data())};
}

} // namespace

const std::vector<ReferenceRun>& referenceRuns() {
    static const std::vector<ReferenceRun> runs = mapped(embedded::reference_files, listingOf);
    return runs;
}

bool namesReference(std::string_view word) {
    return lowerCase(word).starts_with(referencePrefix);
}

std::filesystem::path fileOfRun(std::string_view word) {
    const auto saved = [](const std::filesystem::path& file) {
        std::error_code error;
        return std::filesystem::exists(file, error) || std::filesystem::exists(journalOf(file), error);
    };
    std::filesystem::path path = pathFromUtf8(word);
    if (word.empty() || path.has_parent_path() || saved(path))
        return path;
    std::filesystem::path inHistory = historyFolder() / path;
    inHistory += path.has_extension() ? "" : ".json";
    return inHistory.has_parent_path() && saved(inHistory) ? inHistory : path;
}

Run openRun(std::string_view word) {
    if (!namesReference(word))
        return readFromHistory(fileOfRun(word));
    std::string choices;
    for (const embedded::JsonFile& file : embedded::reference_files) {
        choices += fmt::format("{}{}{}", choices.empty() ? "" : " or ", referencePrefix, file.name);
        if (lowerCase(word.substr(referencePrefix.size())) != file.name)
            continue;
        Run run = runFromJson(fmt::format("{}", fmt::join(file.pieces, "")));
        run.name = referenceTitle(file.name);
        return run;
    }
    throw InputError(fmt::format("There is no built-in run \"{}\". Use {}.", word, choices));
}

SavedRuns openSaved(std::string_view word) {
    const std::filesystem::path file = fileOfRun(word);
    if (std::error_code ignored;
        namesReference(word) || file == journalOf(file) || !std::filesystem::exists(file, ignored)) {
        SavedRuns saved;
        saved.runs.push_back(openRun(word));
        return saved;
    }
    try {
        return runsFromJson(readText(file, largestRunFile));
    } catch (const InputError& error) {
        refuseFile("read", file, error.what());
    }
}

std::vector<SavedRuns> openRuns(const std::vector<std::string>& words) {
    std::vector<std::packaged_task<SavedRuns()>> tasks;
    std::vector<std::future<SavedRuns>> opened;
    for (const std::string& word : words)
        opened.push_back(tasks.emplace_back([&word] { return openSaved(word); }).get_future());

    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < tasks.size(); index = next++)
            tasks[index]();
    };
    std::vector<std::future<void>> threads;
    while (threads.size() + 1 < std::min<std::size_t>(words.size(), std::thread::hardware_concurrency()))
        threads.push_back(std::async(std::launch::async, work));
    work();

    std::vector<SavedRuns> runs;
    for (std::future<SavedRuns>& run : opened)
        runs.push_back(run.get());
    return runs;
}

} // namespace clgauge
