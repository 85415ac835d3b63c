#include "analysis/recording/recording_tables.h"

#include "analysis/recording/recording_answer.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

TimeCell shareCell(double share) {
    return {formatPercent(share), share};
}

/// "1.20–3.40 ms", or "850 µs–3.40 ms".
std::string formatDurations(Nanoseconds low, Nanoseconds high) {
    std::string from = formatDuration(low);
    const std::string to = formatDuration(high);
    if (const std::string unit = to.substr(to.find(' ')); from.ends_with(unit))
        from.resize(from.size() - unit.size());
    return from + "–" + to;
}

/// Names the device only where there is more than one.
std::string titleOnDevice(const Recording& recording, std::string title, std::uint32_t index) {
    const auto used = allWhere(recording.devices, &RecordedDevice::commands);
    if (used.size() < 2)
        return title;
    const std::string& name = recording.devices.at(index).name;
    const bool twin = std::ranges::count(recording.devices, name, &RecordedDevice::name) > 1;
    return fmt::format("{} on {}{}", title, name, twin ? fmt::format(" ({})", index + 1) : "");
}

Nanoseconds totalOfCommands(const Recording& recording) {
    Nanoseconds total{};
    for (const RecordedKernel& kernel : recording.kernels)
        total += kernel.total;
    for (const RecordedTransfer& transfer : recording.transfers)
        total += transfer.all.total;
    return total;
}

std::string linesOnShapes(const RecordedKernel& kernel) {
    std::string lines;
    std::uint64_t listed = 0;
    for (const LaunchShape& shape : kernel.shapes) {
        lines +=
            fmt::format("{}Global {}, local {}{}: {}, {}", lines.empty() ? "" : "\n", toString(shape.global),
                        toString(shape.local), shape.replaced ? " (replaced)" : "",
                        formatTimes(shape.launches, "launch"), formatDuration(shape.total));
        listed += shape.launches;
    }
    return listed < kernel.launches
               ? lines + "\nOther sizes: " + formatTimes(kernel.launches - listed, "launch")
               : lines;
}

constexpr const char* tipOnCommandShare = "Of the time of all commands: kernels, transfers and the rest.";

TimeTable recordedKernelsTable(const Recording& recording) {
    TimeTable table{
        "kernels",
        "Kernels",
        recording.kernels.empty() ? "No kernel was launched."
                                  : "Times are the device's own, from the start of a launch to its end.",
        {{"Kernel"},
         {"Total", "The time of all its launches.", true},
         {"Share", tipOnCommandShare, true},
         {"Launches", "", true},
         {"Median", "Of one launch.", true},
         {"Spread", "From the shortest launch to the longest.", true},
         {"Local size", "The work-group's size. With \"driver\", the program left it to the driver."},
         {"Global size", "", false, true}},
        2};
    const Nanoseconds all = totalOfCommands(recording);
    for (const RecordedKernel& kernel : recording.kernels) {
        const std::uint64_t timed = kernel.launches - kernel.untimed;
        TimeCell launches = countCell(kernel.launches);
        if (kernel.untimed > 0)
            launches.tip = withThousands(std::to_string(kernel.untimed)) + " of them could not be timed.";
        TimeCell spread;
        if (timed > 1)
            spread = {formatDurations(kernel.shortest, kernel.longest),
                      shareOf(kernel.longest - kernel.shortest, kernel.median),
                      fmt::format("Half of the launches take {}. The longest is launch {}.",
                                  formatDurations(kernel.lowerQuartile, kernel.upperQuartile),
                                  kernel.longestLaunch)};
        const double share = shareOf(kernel.total, all);
        const std::string shapes = linesOnShapes(kernel);
        table.rows.push_back({{{titleOnDevice(recording, kernel.name, kernel.device)},
                               timed > 0 ? timeCell(kernel.total) : TimeCell{"not timed"},
                               timed > 0 ? shareCell(share) : TimeCell{},
                               launches,
                               timed > 0 ? timeCell(kernel.median) : TimeCell{},
                               spread,
                               {sizesOf(kernel, &LaunchShape::local), 0, shapes},
                               {sizesOf(kernel, &LaunchShape::global), 0, shapes}},
                              share,
                              table.rows.size()});
    }
    return table;
}

TimeTable recordedTransfersTable(const Recording& recording) {
    TimeTable table{
        "transfers",
        "Transfers",
        recording.transfers.empty()
            ? "There was no transfer."
            : "An upload goes from the host to the device. Copies and fills stay on the device.",
        {{"Command"},
         {"Total", "The time of all of them on the device.", true},
         {"Share", tipOnCommandShare, true},
         {"Count", "", true},
         {"Bytes", "", true},
         {"Rate", "Bytes over time. A map has none, since it need not move anything.", true},
         {"Small", "How many moved less than 64 KiB.", true, true},
         {"Pageable", "How many of the others used ordinary memory, and not a mapped buffer or SVM.", true,
          true}},
        2};
    const Nanoseconds all = totalOfCommands(recording);
    for (const RecordedTransfer& transfer : recording.transfers) {
        const RecordedKind kind = transfer.kind;
        const bool crosses = kind == RecordedKind::Upload || kind == RecordedKind::Download;
        const bool timed = transfer.all.count > transfer.untimed.count && kind != RecordedKind::Marker;
        const std::optional<double> rate = rateOf(transfer);
        const double share = shareOf(transfer.all.total, all);
        table.rows.push_back({{{titleOnDevice(recording, std::string(titleOf(kind)), transfer.device)},
                               timed ? timeCell(transfer.all.total)
                                     : TimeCell{kind == RecordedKind::Marker ? "" : "not timed"},
                               timed ? shareCell(share) : TimeCell{},
                               countCell(transfer.all.count),
                               {transfer.all.bytes > 0 ? formatBytes(transfer.all.bytes) : "",
                                static_cast<double>(transfer.all.bytes)},
                               rate ? TimeCell{formatFigure(*rate, "GB/s"), *rate} : TimeCell{},
                               crosses ? countCell(transfer.smallOnes.count) : TimeCell{},
                               crosses ? countCell(transfer.pageable.count) : TimeCell{}},
                              share});
    }
    return table;
}

constexpr const char* tipOnProgramShare = "Of the program's whole time.";

TimeTable recordedBuildsTable(const Recording& recording) {
    TimeTable table{
        "builds",
        "Builds",
        recording.builds.empty()
            ? "No program was built."
            : "A row is one code with one set of options, named by kernels that were launched from it.",
        {{"Program"},
         {"Total", "The host's time in all its builds.", true},
         {"Share", tipOnProgramShare, true},
         {"Builds", "", true},
         {"First", "The time of the first build.", true},
         {"From", "Source includes SPIR-V, and compiled objects that are linked."}},
        2};
    for (const RecordedBuild& build : recording.builds) {
        std::string title = build.kernels.empty() ? "" : build.kernels.front();
        if (build.kernels.size() > 1)
            title += build.kernels.size() == 2 ? ", " + build.kernels.back() : " and others";
        if (build.various)
            title = "Of unknown code";
        else if (title.empty())
            title = "Unnamed";
        if (build.failed > 0)
            title += fmt::format(" ({} failed)", build.failed);
        const double share = shareOf(build.total, recording.program.elapsed);
        table.rows.push_back({{{title},
                               timeCell(build.total),
                               shareCell(share),
                               countCell(build.count),
                               timeCell(build.first),
                               {build.fromBinary ? "a binary"
                                : build.various  ? ""
                                                 : "source"}},
                              std::min(share, 1.0)});
    }
    return table;
}

TimeTable recordedIdleTable(const Recording& recording) {
    TimeTable table{
        "idle",
        "Where the time went",
        "These add up to the program's time. While no device was busy, a row says what the host was doing. "
        "Own code is anything outside the OpenCL calls that are recorded.",
        {{"Part"}, {"Time", "", true}, {"Share", tipOnProgramShare, true}},
        2};
    for (const TimeShare& part : timeSharesOf(recording)) {
        const double share = std::min(shareOf(part.time, recording.program.elapsed), 1.0);
        table.rows.push_back({{{part.title}, timeCell(part.time), shareCell(share)}, share});
    }
    return table;
}

TimeTable recordedCallsTable(const Recording& recording) {
    TimeTable table{"calls",
                    "The host's calls",
                    recording.functions.empty()
                        ? "No call was seen."
                        : "The time inside each call, on all threads, whether a device was busy or not.",
                    {{"Call"},
                     {"Total", "", true},
                     {"Share", "Of the program's whole time. Threads can add up to more.", true},
                     {"Calls", "", true},
                     {"Mean", "", true}},
                    2};
    for (const CallTally& tally : recording.functions) {
        const double share = shareOf(tally.total, recording.program.elapsed);
        table.rows.push_back(
            {{{tally.function},
              timeCell(tally.total),
              shareCell(share),
              countCell(tally.count),
              timeCell(tally.total / static_cast<std::int64_t>(std::max<std::uint64_t>(tally.count, 1)))},
             std::min(share, 1.0)});
    }
    return table;
}

} // namespace

TimeCell timeCell(Nanoseconds time) {
    return {formatDuration(time), static_cast<double>(time.count())};
}

TimeCell countCell(std::uint64_t count) {
    return {withThousands(std::to_string(count)), static_cast<double>(count)};
}

std::string sizesOf(const RecordedKernel& kernel, LocalSize LaunchShape::*which) {
    constexpr std::size_t mostNamed = 2;
    std::vector<std::string> sizes;
    std::uint64_t listed = 0;
    for (const LaunchShape& shape : kernel.shapes) {
        addOnce(sizes, toString(shape.*which));
        listed += shape.launches;
    }
    std::string text;
    for (std::size_t index = 0; index < std::min(sizes.size(), mostNamed); ++index)
        text += (index == 0 ? "" : ", ") + sizes[index];
    return sizes.size() > mostNamed || listed < kernel.launches ? text + ", …" : text;
}

std::vector<TimeTable> tablesOf(const Recording& recording) {
    return {recordedKernelsTable(recording), recordedTransfersTable(recording),
            recordedBuildsTable(recording), recordedIdleTable(recording), recordedCallsTable(recording)};
}

} // namespace clgauge
