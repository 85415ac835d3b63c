#include "model/history_json.h"

#include "model/consistency.h"
#include "model/json_fields.h"
#include "model/json_parser.h"
#include "model/run_json.h"

#include <fmt/core.h>

namespace clgauge {

constexpr auto namesOf(RunEnding) {
    return std::to_array<std::string_view>({"finished", "stopped", "failed", "interrupted"});
}

namespace json {

void fields(auto& visit, JournalStep& step) {
    visit.required("elapsed_ms", step.elapsed);
    visit.sparse("hosts", step.hosts);
    visit.sparse("benchmarks", step.benchmarks);
    visit.sparse("results", step.results);
    visit.sparse("findings", step.findings);
    visit.sparse("partial", step.partial);
    visit.sparse("last", step.last);
}

void fields(auto& visit, DeviceLabel& device) {
    visit.required("id", device.id);
    visit.required("name", device.name);
    visit.sparse("host", device.host);
    visit.plain("platform", device.platform);
    visit.plain("driver_version", device.driverVersion);
    visit.plain("index", device.index);
}

void fields(auto& visit, StampedSummary& cached) {
    visit.required("size", cached.stamp.size);
    visit.required("modified", cached.stamp.modified);
    visit.sparse("name", cached.summary.name);
    visit.sparse("note", cached.summary.note);
    visit.required("started", cached.summary.started);
    visit.required("subject", cached.summary.subject);
    visit.required("ending", cached.summary.ending);
    visit.required("devices", cached.summary.devices);
}

} // namespace json

namespace {

constexpr std::string_view summariesFormat = "clgauge-summaries";
constexpr int historyVersion = 1;

json::Json historyDocument(std::string_view text, std::string_view format) {
    json::Json document = json::parse(text);
    if (!document.is_object() || document["format"] != json::Json(format))
        throw InputError(fmt::format("its \"format\" is not \"{}\"", format));
    if (document["version"] != historyVersion)
        throw InputError(
            fmt::format("its format is not version {}; a newer clgauge may open it", historyVersion));
    return document;
}

template <class Value>
Value decodedForHistory(const json::Json& source) {
    Value value;
    try {
        json::decode(source, value);
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
    return value;
}

} // namespace

std::string_view wordFor(RunEnding ending) {
    return nameOf(ending);
}

std::string journalOpening(const Run& run) {
    std::string document = toJson(run);
    std::erase(document, '\n');
    return json::dump({{"format", journalFormat}, {"version", historyVersion}}) + '\n' + document + '\n';
}

void checkJournalFormat(std::string_view firstLine) {
    historyDocument(firstLine, journalFormat);
}

std::string toLine(const JournalStep& step) {
    return json::dump(json::encode(step)) + '\n';
}

JournalStep journalStepFromLine(std::string_view line) {
    auto step = decodedForHistory<JournalStep>(json::parse(line));
    for (const Result& result : step.results)
        checkConsistency(result);
    for (const Result& result : step.partial)
        checkConsistency(result);
    return step;
}

std::string toJson(const SummaryCache& cache) {
    return json::dump(
        {{"format", summariesFormat}, {"version", historyVersion}, {"runs", json::encode(cache)}});
}

SummaryCache summaryCacheFromJson(std::string_view json) {
    return decodedForHistory<SummaryCache>(historyDocument(json, summariesFormat)["runs"]);
}

std::string reworded(std::string_view runJson, const RunWording& wording) {
    json::Json document = json::parse(runJson);
    if (!document.is_object())
        throw InputError("it is not a clgauge run");
    if (wording.name)
        document["name"] = *wording.name;
    if (wording.note)
        document["note"] = *wording.note;
    return json::dump(document, 1) + '\n';
}

} // namespace clgauge
