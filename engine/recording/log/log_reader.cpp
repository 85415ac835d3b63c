#include "recording/log/log_reader.h"

#include "recording/log/process_records.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <map>
#include <memory>
#include <utility>

namespace clgauge::logged {
namespace {

// A log is opened only when its process's time has come, so thousands of short ones cost little.
void deliverInOrder(const std::vector<LogFile>& files, Reading& reading) {
    std::multimap<Time, std::unique_ptr<ProcessRecords>> open;
    auto unopened = files.begin();
    while (unopened != files.end() || !open.empty()) {
        if (unopened != files.end() &&
            (open.empty() || Time(unopened->header.began) <= open.begin()->first)) {
            auto records = std::make_unique<ProcessRecords>(*unopened++, reading);
            if (const std::optional<Time> next = records->peek())
                open.emplace(*next, std::move(records));
            continue;
        }
        auto earliest = open.extract(open.begin());
        earliest.mapped()->deliver();
        if (const std::optional<Time> next = earliest.mapped()->peek()) {
            earliest.key() = *next;
            open.insert(std::move(earliest));
        }
    }
}

std::string someProcesses(std::size_t count) {
    return count == 1 ? "one process" : fmt::format("{} processes", count);
}

std::vector<std::string> gapsOf(const Reading& reading, std::size_t fullLogs) {
    std::vector<std::string> gaps;
    if (fullLogs > 0)
        gaps.push_back(fmt::format(
            "The recording of {} stops early, because its log could not grow. What it did afterwards shows "
            "as its own code. The temporary folder may be full, or the size of files limited.",
            someProcesses(fullLogs)));
    if (reading.tornLogs > 0)
        gaps.push_back(fmt::format("The recording of {} stops early, because its log is damaged.",
                                   someProcesses(reading.tornLogs)));
    if (!reading.extensions.empty()) {
        constexpr std::size_t mostNames = 3;
        std::vector<std::string> names(reading.extensions.begin(), reading.extensions.end());
        if (names.size() > mostNames) {
            names.resize(mostNames);
            names.back() = "others";
        }
        gaps.push_back(fmt::format("The program looked up {}. An extension's commands are not recorded, so "
                                   "any time that they took shows as idle.",
                                   formatList(names)));
    }
    for (const std::uint32_t device : reading.doubtfulTimers)
        gaps.push_back(fmt::format("The timer of {} disagrees with the host's clock, so its times are in "
                                   "doubt. Those that cannot be true are left out.",
                                   reading.devices[device].device.name));
    return gaps;
}

} // namespace

LogOutcome readLogs(const std::filesystem::path& folder, Visitor& visitor) {
    std::vector<LogFile> files = listLogs(folder);
    std::size_t fullLogs = std::erase_if(files, [](const LogFile& file) { return file.header.magic == 0; });
    for (const LogFile& file : files)
        fullLogs += file.header.full != 0 ? 1 : 0;
    Reading reading{visitor};
    deliverInOrder(files, reading);
    return {gapsOf(reading, fullLogs), reading.resizes.accounts(reading.kernels)};
}

} // namespace clgauge::logged
