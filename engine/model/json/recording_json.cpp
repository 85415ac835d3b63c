#include "model/json/recording_json.h"

#include "model/json/document_kind.h"
#include "model/json/json_fields.h"
#include "model/json/recording_consistency.h"

#include <fmt/core.h>

namespace clgauge::json {

void fields(auto& visit, ProgramFacts& program) {
    visit.required("name", program.name);
    visit.sparse("command", program.command);
    visit.plain("exit_status", program.exitStatus);
    visit.sparse("signal", program.signal);
    visit.plain("processes", program.processes);
    visit.required("elapsed_ns", program.elapsed);
}

void fields(auto& visit, RecordedDevice& device) {
    visit.required("name", device.name);
    visit.plain("platform", device.platform);
    visit.plain("driver_version", device.driverVersion);
    visit.plain("compute_units", device.computeUnits);
    visit.plain("shares_host_memory", device.sharesHostMemory);
    visit.plain("commands", device.commands);
    visit.plain("busy_ns", device.busy);
}

void fields(auto& visit, RecordedQueue& queue) {
    visit.plain("device", queue.device);
    visit.plain("out_of_order", queue.outOfOrder);
}

void fields(auto& visit, LaunchShape& shape) {
    visit.plain("global_size", shape.global);
    visit.plain("local_size", shape.local);
    visit.sparse("replaced", shape.replaced);
    visit.plain("launches", shape.launches);
    visit.plain("total_ns", shape.total);
    visit.plain("lower_quartile_ns", shape.lowerQuartile);
    visit.plain("median_ns", shape.median);
    visit.plain("upper_quartile_ns", shape.upperQuartile);
}

void fields(auto& visit, RecordedKernel& kernel) {
    visit.required("name", kernel.name);
    visit.plain("device", kernel.device);
    visit.required("launches", kernel.launches);
    visit.sparse("untimed", kernel.untimed);
    visit.required("total_ns", kernel.total);
    visit.plain("shortest_ns", kernel.shortest);
    visit.plain("lower_quartile_ns", kernel.lowerQuartile);
    visit.plain("median_ns", kernel.median);
    visit.plain("upper_quartile_ns", kernel.upperQuartile);
    visit.plain("longest_ns", kernel.longest);
    visit.plain("longest_launch", kernel.longestLaunch);
    visit.plain("preferred_multiple", kernel.preferredMultiple);
    visit.plain("shapes", kernel.shapes);
}

void fields(auto& visit, CommandTally& tally) {
    visit.plain("count", tally.count);
    visit.plain("bytes", tally.bytes);
    visit.plain("total_ns", tally.total);
}

void fields(auto& visit, RecordedTransfer& transfer) {
    visit.required("kind", transfer.kind);
    visit.plain("device", transfer.device);
    fields(visit, transfer.all);
    visit.sparse("untimed", transfer.untimed);
    visit.sparse("small", transfer.smallOnes);
    visit.sparse("pageable", transfer.pageable);
}

void fields(auto& visit, RecordedBuild& build) {
    visit.plain("kernels", build.kernels);
    visit.plain("from_binary", build.fromBinary);
    visit.sparse("various", build.various);
    visit.plain("count", build.count);
    visit.sparse("failed", build.failed);
    visit.plain("total_ns", build.total);
    visit.plain("first_ns", build.first);
}

void fields(auto& visit, IdleTime& idle) {
    visit.plain("building_ns", idle.building);
    visit.plain("first_launches_ns", idle.firstLaunches);
    visit.plain("setting_up_ns", idle.settingUp);
    visit.plain("waiting_ns", idle.waiting);
    visit.plain("enqueueing_ns", idle.enqueueing);
    visit.plain("before_ns", idle.before);
    visit.plain("between_ns", idle.between);
    visit.plain("after_ns", idle.after);
    visit.sparse("recording_ns", idle.recording);
}

void fields(auto& visit, CallTally& tally) {
    visit.required("name", tally.function);
    visit.plain("work", tally.work);
    visit.plain("count", tally.count);
    visit.plain("total_ns", tally.total);
}

void fields(auto& visit, RecordedCommand& command) {
    visit.required("kind", command.kind);
    visit.plain("queue", command.queue);
    visit.sparse("kernel", command.kernel);
    visit.sparse("launch", command.launch);
    visit.sparse("global_size", command.global);
    visit.sparse("local_size", command.local);
    visit.sparse("bytes", command.bytes);
    visit.sparse("after", command.after);
    visit.sparse("queued_ns", command.queued);
    visit.sparse("submitted_ns", command.submitted);
    visit.required("started_ns", command.started);
    visit.required("ended_ns", command.ended);
}

void fields(auto& visit, RecordedCall& call) {
    visit.required("function", call.function);
    visit.plain("thread", call.thread);
    visit.required("started_ns", call.started);
    visit.required("ended_ns", call.ended);
}

void fields(auto& visit, RecordingFinding& finding) {
    visit.required("kind", finding.kind);
    visit.plain("severity", finding.severity);
    visit.required("message", finding.message);
    visit.sparse("advice", finding.advice);
    visit.sparse("cost_ns", finding.cost);
    visit.sparse("kernel", finding.kernel);
}

void fields(auto& visit, Recording& recording) {
    visit.plain("environment", recording.environment);
    visit.required("program", recording.program);
    visit.plain("devices", recording.devices);
    visit.plain("busy_ns", recording.busy);
    visit.plain("idle", recording.idle);
    visit.plain("findings", recording.findings);
    visit.required("kernels", recording.kernels);
    visit.plain("transfers", recording.transfers);
    visit.plain("builds", recording.builds);
    visit.plain("functions", recording.functions);
    visit.plain("queues", recording.queues);
    visit.plain("commands", recording.commands);
    visit.plain("calls", recording.calls);
}

} // namespace clgauge::json

namespace clgauge {
namespace {

/// Gives each field a line, and each item of a list. Indented throughout, the timeline would double in size.
struct LineWriter {
    std::string text;

    void required(const char* key, const auto& value) {
        text += fmt::format("{}\n \"{}\": ", text.empty() ? "{" : ",", key);
        if constexpr (json::List<std::decay_t<decltype(value)>>) {
            text += '[';
            for (const auto& item : value)
                text.append(&item == value.data() ? "\n  " : ",\n  ").append(json::dump(json::encode(item)));
            text += value.empty() ? "]" : "\n ]";
        } else {
            text += json::dump(json::encode(value));
        }
    }
    void plain(const char* key, const auto& value) { required(key, value); }
};

void checkRecordingFormat(const json::Json& document) {
    const json::Json* format = json::memberOf(document, "format");
    if (format && *format == json::Json(recordingComparisonFormat))
        throw InputError("it is a comparison of recordings; name the two that were compared instead");
    if (!format || *format != json::Json(recordingFormat))
        throw InputError(
            fmt::format("it is JSON, but not a recording: its \"format\" is not \"{}\"", recordingFormat));
    int version = 0;
    json::Reader{document}.required("version", version);
    if (version != recordingFormatVersion)
        throw InputError(fmt::format("it has format version {}, and this clgauge reads version {}{}", version,
                                     recordingFormatVersion,
                                     version > recordingFormatVersion ? "; a newer clgauge opens it" : ""));
}

} // namespace

std::string toJson(const Recording& recording, const std::string& answer) {
    LineWriter writer;
    writer.required("format", std::string(recordingFormat));
    writer.required("version", recordingFormatVersion);
    writer.required("answer", answer);
    json::fields(writer, const_cast<Recording&>(recording));
    return writer.text + "\n}\n";
}

Recording recordingFromJson(std::string_view text) {
    const json::Json document = json::parse(text);
    Recording recording;
    try {
        checkRecordingFormat(document);
        json::decode(document, recording);
        checkConsistency(recording);
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
    return recording;
}

} // namespace clgauge
