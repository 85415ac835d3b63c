#include "model/json/history_json.h"

#include "model/json/consistency.h"
#include "model/json/json_fields.h"
#include "model/json/json_parser.h"
#include "model/json/run_json.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <utility>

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
    visit.sparse("revised", step.revised);
    visit.sparse("findings", step.findings);
    visit.sparse("partial", step.partial);
    visit.sparse("last", step.last);
}

void fields(auto& visit, KeptFigure& figure) {
    visit.required("benchmark", figure.benchmark);
    visit.required("revision", figure.revision);
    visit.required("value", figure.value);
    visit.sparse("status", figure.status);
    visit.sparse("marks", figure.marks);
    visit.sparse("custom", figure.custom);
}

void fields(auto& visit, LeadFigure& lead) {
    visit.required("title", lead.title);
    visit.required("value", lead.value);
    visit.required("unit", lead.unit);
    visit.sparse("marks", lead.marks);
    visit.sparse("best_of_several", lead.bestOfSeveral);
}

void fields(auto& visit, TriedClaims& tried) {
    visit.required("tried", tried.tried);
    visit.required("claims", tried.claims);
}

void fields(auto& visit, DeviceLabel& device) {
    visit.required("id", device.id);
    visit.required("name", device.name);
    visit.sparse("host", device.host);
    visit.plain("platform", device.platform);
    visit.plain("driver_version", device.driverVersion);
    visit.plain("index", device.index);
    visit.plain("compute_units", device.computeUnits);
    visit.sparse("figures", device.figures);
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
    visit.sparse("lead", cached.summary.lead);
}

} // namespace json

namespace {

constexpr std::string_view summariesFormat = "clgauge-summaries";
constexpr int journalVersion = 1;
// Raised whenever the same run file gets another summary.
constexpr int summariesVersion = 4;
constexpr std::string_view claimsFormat = "clgauge-claims";
constexpr int claimsVersion = 1;

json::Json historyDocument(std::string_view text, std::string_view format, int version) {
    json::Json document = json::parse(text);
    if (!document.is_object() || document["format"] != json::Json(format))
        throw InputError(fmt::format("its \"format\" is not \"{}\"", format));
    if (document["version"] != version)
        throw InputError(fmt::format("its format is not version {}; a newer clgauge may open it", version));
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
    return json::dump({{"format", journalFormat}, {"version", journalVersion}}) + '\n' + document + '\n';
}

void checkJournalFormat(std::string_view firstLine) {
    historyDocument(firstLine, journalFormat, journalVersion);
}

std::string toLines(JournalStep step) {
    // A fleet's step can have more values than one line of JSON may hold.
    constexpr std::ptrdiff_t mostResults = 200;
    std::string lines;
    for (const auto results : {&JournalStep::revised, &JournalStep::results}) {
        auto first = (step.*results).begin();
        for (; (step.*results).end() - first > mostResults; first += mostResults) {
            JournalStep part{.elapsed = step.elapsed, .benchmarks = std::exchange(step.benchmarks, {})};
            part.*results = {first, first + mostResults};
            lines += json::dump(json::encode(part)) + '\n';
        }
        (step.*results).erase((step.*results).begin(), first);
    }
    return lines + json::dump(json::encode(step)) + '\n';
}

JournalStep journalStepFromLine(std::string_view line) {
    auto step = decodedForHistory<JournalStep>(json::parse(line));
    for (const Result& result : step.results)
        checkConsistency(result);
    for (const Result& result : step.revised)
        checkConsistency(result);
    for (const Result& result : step.partial)
        checkConsistency(result);
    return step;
}

std::string toJson(const SummaryCache& cache) {
    return json::dump(
        {{"format", summariesFormat}, {"version", summariesVersion}, {"runs", json::encode(cache)}});
}

SummaryCache summaryCacheFromJson(std::string_view json) {
    return decodedForHistory<SummaryCache>(historyDocument(json, summariesFormat, summariesVersion)["runs"]);
}

std::string toJson(const TriedClaims& tried) {
    json::Json document{{"format", claimsFormat}, {"version", claimsVersion}};
    document.update(json::encode(tried));
    return json::dump(document, 1) + '\n';
}

TriedClaims triedClaimsFromJson(std::string_view json) {
    return decodedForHistory<TriedClaims>(historyDocument(json, claimsFormat, claimsVersion));
}

std::string reworded(std::string_view runJson, const RunWording& wording) {
    // Each result goes back to text at once: those of a fleet are more values than a document may hold.
    std::string results;
    json::Json document = json::parse(runJson, [&](auto path, const json::Json& item) {
        if (path.size() != 2 || path[0].key != "results")
            return false;
        if (path[1].index == 0)
            results.clear();
        else
            results += ',';
        for (const std::string lines = json::dump(item, 1); const std::string_view line : split(lines, '\n'))
            results.append("\n  ").append(line);
        return true;
    });
    if (!document.is_object())
        throw InputError("it is not a clgauge run");
    if (wording.name)
        document["name"] = *wording.name;
    if (wording.note)
        document["note"] = *wording.note;
    constexpr std::string_view opening = "\n \"results\": [";
    std::string text = json::dump(document, 1) + '\n';
    if (!results.empty())
        text.insert(text.rfind(opening) + opening.size(), results + "\n ");
    return text;
}

} // namespace clgauge
