#include "report/formats/recording_data.h"

#include "analysis/recording/recording_answer.h"
#include "model/json/document_kind.h"
#include "model/json/json_mapping.h"
#include "model/json/recording_json.h"
#include "report/formats/csv_table.h"
#include "text/lists.h"

#include <fmt/ranges.h>

#include <optional>

namespace clgauge {
namespace {

// Users' scripts depend on these names and their order: add columns at the end only.
constexpr const char* recordingColumns =
    "table,name,device,count,total_ns,bytes,gb_per_s,untimed,shortest_ns,median_ns,longest_ns,local_sizes,"
    "global_sizes,message,program,started";
constexpr const char* recordingComparisonColumns =
    "name,trend,speedup,before_launches,before_total_ns,before_launch_ns,before_local_sizes,after_launches,"
    "after_total_ns,after_launch_ns,after_local_sizes,before,after";

struct RecordingCsvRow {
    const char* table = "";
    std::string name;
    std::optional<std::uint32_t> device;
    std::optional<std::uint64_t> count;
    std::optional<Nanoseconds> total;
    std::optional<std::uint64_t> bytes;
    std::optional<double> rate;
    std::optional<std::uint64_t> untimed;
    const RecordedKernel* kernel = nullptr;
    std::string message;
};

std::string everySizeOf(const RecordedKernel& kernel, LocalSize LaunchShape::*which) {
    std::vector<std::string> sizes;
    for (const LaunchShape& shape : kernel.shapes)
        addOnce(sizes, toString(shape.*which));
    return fmt::format("{}", fmt::join(sizes, " "));
}

void addRecordingRow(CsvTable& table, const Recording& recording, const RecordingCsvRow& row) {
    table.add(row.table, row.name, row.device ? recording.devices.at(*row.device).name : "", row.count,
              row.total ? std::optional(row.total->count()) : std::nullopt, row.bytes, row.rate, row.untimed);
    const RecordedKernel* kernel = row.kernel;
    if (kernel != nullptr && kernel->launches > kernel->untimed)
        table.add(kernel->shortest.count(), kernel->median.count(), kernel->longest.count());
    else
        table.add("", "", "");
    table.add(kernel ? everySizeOf(*kernel, &LaunchShape::local) : "",
              kernel ? everySizeOf(*kernel, &LaunchShape::global) : "", row.message, recording.program.name,
              recording.environment.started);
    table.endRow();
}

json::Json jsonOfSide(const KernelSide& side) {
    if (side.launches == 0)
        return nullptr;
    return {
        {"launches", side.launches}, {"total_ns", side.total.count()}, {"launch_ns", side.launch.count()}};
}

json::Json jsonOfNamed(const NamedRecording& named) {
    const Recording& recording = *named.recording;
    return {{"label", named.label},
            {"program", recording.program.name},
            {"started", recording.environment.started},
            {"elapsed_ns", recording.program.elapsed.count()},
            {"busy_ns", recording.busy.count()}};
}

} // namespace

std::string toExplainedJson(const Recording& recording) {
    return toJson(recording, answerOf(recording));
}

std::string toJson(const RecordingComparison& comparison) {
    json::Json kernels = json::Json::array();
    for (const KernelChange& change : comparison.kernels)
        kernels.push_back({{"name", change.name},
                           {"trend", trendName(change.trend)},
                           {"speedup", json::encode(change.speedup)},
                           {"before", jsonOfSide(change.before)},
                           {"after", jsonOfSide(change.after)}});
    return json::dump({{"format", recordingComparisonFormat},
                       {"version", recordingFormatVersion},
                       {"answer", comparison.answer},
                       {"cautions", json::encode(comparison.cautions)},
                       {"before", jsonOfNamed(comparison.before)},
                       {"after", jsonOfNamed(comparison.after)},
                       {"kernels", kernels}},
                      1) +
           '\n';
}

std::string toCsv(const Recording& recording) {
    CsvTable table(recordingColumns);
    const auto add = [&](const RecordingCsvRow& row) { addRecordingRow(table, recording, row); };
    for (const RecordedKernel& kernel : recording.kernels)
        add({.table = "kernels",
             .name = kernel.name,
             .device = kernel.device,
             .count = kernel.launches,
             .total = kernel.total,
             .untimed = kernel.untimed,
             .kernel = &kernel});
    for (const RecordedTransfer& transfer : recording.transfers)
        add({"transfers", std::string(nameOf(transfer.kind)), transfer.device, transfer.all.count,
             transfer.all.total, transfer.all.bytes, rateOf(transfer), transfer.untimed.count});
    for (const RecordedBuild& build : recording.builds)
        add({.table = "builds",
             .name = fmt::format("{}", fmt::join(build.kernels, " ")),
             .count = build.count,
             .total = build.total});
    for (const TimeShare& part : timeSharesOf(recording))
        add({.table = "time", .name = part.title, .total = part.time});
    for (const CallTally& tally : recording.functions)
        add({.table = "functions", .name = tally.function, .count = tally.count, .total = tally.total});
    for (const RecordingFinding& finding : recording.findings)
        add({.table = "findings", .name = finding.kind, .total = finding.cost, .message = finding.message});
    return std::move(table).text();
}

std::string toCsv(const RecordingComparison& comparison) {
    CsvTable table(recordingComparisonColumns);
    for (const KernelChange& change : comparison.kernels) {
        table.add(change.name, trendName(change.trend), change.speedup);
        for (const KernelSide* side : {&change.before, &change.after}) {
            if (side->launches > 0)
                table.add(side->launches, side->total.count(), side->launch.count(), side->localSizes);
            else
                table.add(0, 0, "", "");
        }
        table.add(comparison.before.label, comparison.after.label);
        table.endRow();
    }
    return std::move(table).text();
}

} // namespace clgauge
