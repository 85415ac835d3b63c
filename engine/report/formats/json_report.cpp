// docs/file-format.md and resources/schema describe these fields. Users' scripts depend on them: add fields,
// never rename or remove one.

#include "report/formats/json_report.h"

#include "analysis/compare/capabilities.h"
#include "analysis/compare/comparison.h"
#include "analysis/compare/slowdown_check.h"
#include "analysis/results/kernel_bound.h"
#include "analysis/tuning/search_outcome.h"
#include "analysis/tuning/version_change.h"
#include "analysis/verdicts/user_kernel_verdicts.h"
#include "kernel/launch/launch_conditions.h"
#include "model/json/json_mapping.h"
#include "model/json/run_document.h"
#include "model/json/run_json.h"
#include "model/version.h"
#include "report/sections/fleet_section.h"
#include "report/sections/method.h"
#include "rules/occupancy.h"
#include "text/lists.h"

namespace clgauge {
namespace {

using json::Json;

Json fleetRows(const Run& run, const FleetGroup& group) {
    Json rows = Json::array();
    for (const FleetRow& row : group.rows) {
        Json outliers = Json::array();
        for (std::size_t member = 0; member < row.figures.size(); ++member) {
            const FleetFigure& figure = row.figures[member];
            if (figure.standing == Standing::Usual || figure.standing == Standing::Unmeasured)
                continue;
            outliers.push_back({{"device", run.devices[group.members[member].device].id},
                                {"standing", standingName(figure.standing)}});
            if (figure.speed > 0)
                outliers.back()["speed"] = figure.speed;
        }
        rows.push_back({{"benchmark", row.key.benchmark},
                        {"queue", toString(row.key.queue)},
                        {"measured", row.measured},
                        {"tolerance", row.tolerance},
                        {"outliers", std::move(outliers)}});
        if (row.measured > 0)
            rows.back()["median"] = row.medianValue;
    }
    return rows;
}

Json fleetJson(const Run& run) {
    const Fleet fleet = fleetOf(run);
    Json conclusions = Json::array();
    for (const FleetConclusion& conclusion : fleet.conclusions)
        conclusions.push_back({{"severity", nameOf(conclusion.severity)}, {"message", conclusion.sentence}});
    const Json lost = mapped(fleet.lost, [&](std::size_t host) { return run.hosts[host].label; });
    Json models = Json::array();
    for (const FleetGroup& group : fleet.groups) {
        Json devices = Json::array();
        for (const FleetMember& member : group.members)
            devices.push_back({{"id", run.devices[member.device].id},
                               {"driver", member.driver},
                               {"odd_driver", member.oddDriver},
                               {"standing", standingName(member.standing)}});
        models.push_back(
            {{"name", group.model}, {"devices", std::move(devices)}, {"results", fleetRows(run, group)}});
    }
    return {{"conclusions", std::move(conclusions)}, {"lost_hosts", lost}, {"models", std::move(models)}};
}

Json boundsJson(const Run& run) {
    Json bounds = Json::array();
    for (const Device& device : run.devices) {
        const std::optional<Verdict> verdict = speedVerdict(run, device);
        if (!verdict)
            continue;
        const Result& winner = *winnerOn(run, device);
        Json item{{"device", device.id},
                  {"result", &winner - run.results.data()},
                  {"message", verdict->sentence},
                  {"evidence", verdict->evidence}};
        if (const auto bound = boundOf(run, winner); bound && !bound->open) {
            item["bound"] = nameOf(bound->roofs.front().bound);
            item["share"] = bound->roofs.front().share();
        }
        if (const auto occupancy =
                occupancyOf(device, *winner.kernel, winner.localSize, globalSizeOf(winner));
            occupancy && occupancy->share) {
            item["occupancy"] = *occupancy->share;
            item["occupancy_limit"] = nameOf(occupancy->limit);
        }
        bounds.push_back(std::move(item));
    }
    return bounds;
}

void addRatio(Json& object, const Ratio& ratio) {
    object["ratio"] = ratio.value;
    object["ratio_interval"] = {{"low", ratio.interval.low}, {"high", ratio.interval.high}};
}

Json winnersJson(const Run& run) {
    Json winners = Json::array();
    const std::vector<RowKey> rows = measuredRows(run);
    const auto placeOf = [&](const Result* result) { return result - run.results.data(); };
    for (const Device* device : measuredDevices(run)) {
        for (const RowKey& row : rows) {
            if (const auto outcome = searchOutcomeOf(run, *device, row); outcome && outcome->winner)
                winners.push_back({{"device", device->id},
                                   {"result", placeOf(outcome->winner)},
                                   {"options", defineOptionsOf(run, *outcome->winner)},
                                   {"local_size", outcome->winner->localSize},
                                   {"ties", mapped(outcome->ties, placeOf)},
                                   {"tried", outcome->tried}});
        }
    }
    return winners;
}

Json versionChangesJson(const Run& run) {
    Json changes = Json::array();
    for (const VersionChange& change : versionChangesOf(run)) {
        Json item{{"device", change.device->id},
                  {"queue", toString(change.queue)},
                  {"message", changeSentence(run, change)},
                  {"outputs", nameOf(change.outputs)}};
        if (change.ratio)
            addRatio(item, *change.ratio);
        if (const std::optional<double> limit = run.plan->kernel->against->limit)
            item["outcome"] = nameOf(judgeVersion(change, *limit));
        changes.push_back(std::move(item));
    }
    return changes;
}

Json originJson(const Source& source) {
    return {{"label", source.label}, {"file", source.file}};
}

Json comparedDevices(const Comparison& comparison) {
    Json devices = Json::array();
    for (const ComparisonColumn& column : comparison.columns) {
        devices.push_back({{"title", column.title},
                           {"run", column.source},
                           {"id", column.device->id},
                           {"name", column.device->name},
                           {"driver", column.driver},
                           {"baseline", column.against},
                           {"summary", column.summary}});
        if (column.overall)
            addRatio(devices.back()["overall"], *column.overall);
    }
    return devices;
}

Json comparedFigure(const FigureCell& cell, const Run& run) {
    Json figure{{"verdict", nameOf(cell.judgement)}};
    if (cell.result) {
        figure["result"] = cell.result - run.results.data();
        figure["status"] = nameOf(cell.result->status);
        figure["unit"] = cell.result->unit;
        figure["marks"] = mapped(cell.result->marks, [](Mark mark) { return std::string(nameOf(mark)); });
        if (cell.result->value)
            figure["value"] = *cell.result->value;
    }
    if (cell.ratio)
        addRatio(figure, *cell.ratio);
    Json& flags = figure["flags"] = Json::array();
    for (const Flag& flag : cell.flags)
        flags.push_back({{"kind", flag.kind}, {"message", flag.message}});
    return figure;
}

Json comparedRows(const Comparison& comparison) {
    Json rows = Json::array();
    for (const FigureRow& row : comparison.rows) {
        Json figures = Json::array();
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            figures.push_back(comparedFigure(row.cells[column], *comparison.columns[column].run));
        rows.push_back({{"benchmark", row.key.benchmark},
                        {"queue", toString(row.key.queue)},
                        {"title", row.title},
                        {"lower_is_better", row.lowerIsBetter},
                        {"figures", std::move(figures)}});
    }
    return rows;
}

Json capabilityRows(const std::vector<CapabilityRow>& rows, const std::string& group) {
    Json list = Json::array();
    for (const CapabilityRow& row : rows) {
        Json item{{"group", group},
                  {"query", row.key},
                  {"title", row.title},
                  {"differs", row.differs},
                  {"values", mapped(row.cells, &SheetRow::value)}};
        if (!row.children.empty())
            item["members"] = capabilityRows(row.children, group);
        list.push_back(std::move(item));
    }
    return list;
}

Json comparedCapabilities(const Comparison& comparison, Shown shown) {
    Capabilities capabilities = capabilitiesOf(comparison);
    if (shown == Shown::DifferencesOnly)
        capabilities = differencesOnly(std::move(capabilities));
    Json list = Json::array();
    for (const CapabilityGroup& group : capabilities) {
        for (Json& row : capabilityRows(group.rows, group.title))
            list.push_back(std::move(row));
    }
    return list;
}

Json gateJson(const SlowdownCheck& check) {
    return {{"outcome", nameOf(check.outcome())},
            {"limit_percent", 100 * check.limit},
            {"message", check.headline()},
            {"failures", check.failures},
            {"doubts", mapped(check.doubts,
                              [](const OpenQuestion& doubt) {
                                  return Json{{"reason", doubt.reason}, {"advice", doubt.advice}};
                              })},
            {"cautions", check.cautions}};
}

Json explanationsOf(const Run& run) {
    Json additions{{"command", repeatCommand(run)}, {"method", methodOf(run)}};
    if (Json bounds = boundsJson(run); !bounds.empty())
        additions["bounds"] = std::move(bounds);
    if (isFleet(run))
        additions["fleet"] = fleetJson(run);
    if (run.plan && run.plan->kernel && !run.results.empty())
        additions["winners"] = winnersJson(run);
    if (run.plan && run.plan->kernel && run.plan->kernel->against)
        additions["against"] = versionChangesJson(run);
    return additions;
}

} // namespace

std::string toExplainedJson(const Run& run) {
    return json::runText(run, explanationsOf(run));
}

std::string toJudgedJson(const Run& run, const SlowdownCheck& check) {
    Json additions = explanationsOf(run);
    additions["gate"] = gateJson(check);
    return json::runText(run, additions);
}

std::string toJsonAgainst(const Run& run, const Comparison& against) {
    return against.limit ? toJudgedJson(run, checkSlowdown(against, *against.limit)) : toExplainedJson(run);
}

std::string toJson(const Comparison& whole, Shown shown) {
    const Comparison comparison = withRows(whole, shown);
    Json document{{"format", comparisonFormat},
                  {"version", comparisonFormatVersion},
                  {"clgauge", version()},
                  {"command", commandFor(comparison)},
                  {"method", methodOf(comparison)},
                  {"differences_only", shown == Shown::DifferencesOnly},
                  {"sources", mapped(comparison.sources, originJson)},
                  {"devices", comparedDevices(comparison)},
                  {"results", comparedRows(comparison)},
                  {"capabilities", comparedCapabilities(comparison, shown)}};
    if (whole.limit)
        document["gate"] = gateJson(checkSlowdown(whole, *whole.limit));
    // The runs are set in as text: twenty of them as JSON values would take hundreds of megabytes.
    std::string text = json::dump(document, 1);
    text.replace(text.rfind('\n'), std::string::npos, ",\n \"runs\": [");
    for (const Source& source : comparison.sources)
        text += (&source == comparison.sources.data() ? "\n" : ",") + toExplainedJson(*source.run);
    text += " ]\n}\n";
    return text;
}

} // namespace clgauge
