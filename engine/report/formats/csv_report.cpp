#include "report/formats/csv_report.h"

#include "analysis/compare/comparison.h"
#include "analysis/health/device_verdicts.h"
#include "analysis/sheets/device_sheet.h"
#include "command_lines/plan_command.h"
#include "model/names.h"
#include "report/formats/csv_table.h"
#include "report/sections/fleet_section.h"
#include "report/sections/method.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace clgauge {
namespace {

// Users' scripts depend on these names and their order: add columns at the end only.
constexpr std::string_view resultColumns =
    "run,device,benchmark,title,queue,local_size,parameters,headline,status,value,unit,interval_low,"
    "interval_high,samples,timer,marks,reason,lower_is_better,revision,local_size_choice,axis,axis_value,"
    "series,"
    "gflop_per_s,gop_per_s,gb_per_s,answer,standing,speed_against_median,"
    "device_id,host,host_problem,driver,system,processor,loader,program,started,note,method,command";
constexpr std::string_view comparisonColumns =
    "baseline,verdict,ratio,ratio_low,ratio_high,flags,comparison_method,comparison_command";
// These end both kinds of table.
constexpr std::string_view conditionColumns =
    "clock_mhz,highest_clock_mhz,memory_clock_mhz,highest_memory_clock_mhz,power_w,power_limit_w,"
    "default_power_limit_w,power_share,temperature_c,throttling,link_generation,link_lanes,"
    "best_link_generation,best_link_lanes,others_share,cores_allowed,cores,energy_j,gflop_per_j";

template <class Items, class Spell>
std::string spaced(const Items& items, Spell spell) {
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : " ").append(spell(item));
    return text;
}

/// The cells that are the same for all results of a device.
struct CsvDevice {
    std::string run;
    std::string title;
    std::string command;
    const Device* device = nullptr;
};

void addResult(CsvTable& table, const Run& run, const CsvDevice& source, const Result& result,
               const FleetFigure* inFleet = nullptr) {
    const Benchmark& benchmark = *findBenchmark(run, result.benchmark);
    const Axis axis = benchmark.axis.value_or(Axis{});
    const std::string parameters = spaced(result.parameters, [&](const auto& parameter) {
        const auto number = numberOf(result.parameters, parameter.first);
        return parameter.first + '=' +
               (number ? std::to_string(*number) : textOf(result.parameters, parameter.first));
    });
    table.addShared(source.run);
    table.add(source.title, result.benchmark, benchmark.title, toString(result.queue),
              toString(result.localSize), parameters, result.headline, nameOf(result.status), result.value,
              result.unit);
    if (result.interval)
        table.add(result.interval->low, result.interval->high);
    else
        table.add("", "");
    table.add(result.samples.size(), nameOf(result.timer), spaced(result.marks, nameOf<Mark>), result.reason,
              benchmark.lowerIsBetter, benchmark.revision, nameOf(result.localSizeChoice), axis.parameter,
              numberOf(result.parameters, axis.parameter), textOf(result.parameters, benchmark.series));

    for (const char* unit : {"GFLOP/s", "GOP/s", "GB/s"}) {
        const auto rate = result.rates.find(unit);
        table.add(rate == result.rates.end() ? std::nullopt : std::optional(rate->second));
    }
    table.add(result.answer > 0 ? std::optional(result.answer) : std::nullopt,
              inFleet ? standingName(inFleet->standing) : "",
              inFleet && inFleet->speed > 0 ? std::optional(inFleet->speed) : std::nullopt);

    const Device& device = *source.device;
    const Environment& here = run.environment;
    const Host* host = findHost(run, device.host);
    table.add(device.id, device.host, host ? host->problem : "", driverTitle(run, device));
    if (!host)
        table.add(here.system, here.processor, here.loader);
    else
        table.add(host->system, host->processor, host->loader);
    table.add("clgauge " + here.version, here.started);
    table.addShared(run.note);
    table.add(methodOf(run, result));
    table.addShared(source.command);
}

void addConditionCells(CsvTable& table, const Conditions& conditions) {
    table.add(conditions.clock, conditions.highestClock, conditions.memoryClock,
              conditions.highestMemoryClock, conditions.power, conditions.powerLimit,
              conditions.defaultPowerLimit, conditions.powerShare, conditions.temperature,
              spaced(conditions.throttling, nameOf<Throttle>));
    for (const std::optional<PcieLink>& link : {conditions.link, conditions.bestLink}) {
        if (link)
            table.add(link->generation, link->lanes);
        else
            table.add("", "");
    }
    table.add(conditions.othersShare, conditions.coresAllowed, conditions.cores, conditions.energy,
              conditions.workPerJoule);
}

std::vector<const FleetFigure*> figuresByResult(const Run& run, const Fleet& fleet) {
    std::vector<const FleetFigure*> figures(run.results.size());
    for (const FleetGroup& group : fleet.groups) {
        for (const FleetRow& row : group.rows) {
            for (const FleetFigure& figure : row.figures) {
                if (figure.result)
                    figures[*figure.result] = &figure;
            }
        }
    }
    return figures;
}

} // namespace

std::string toCsv(const Run& run) {
    const std::string command = repeatCommand(run);
    std::map<std::string_view, CsvDevice> devices;
    for (const Device& device : run.devices)
        devices[device.id] = {run.name, deviceTitle(run, device), command, &device};
    CsvTable table(fmt::format("{},{},device_standing,device_verdict", resultColumns, conditionColumns));
    std::map<std::string, DeviceVerdict> verdicts;
    for (const DeviceVerdict& verdict : deviceVerdicts(run))
        verdicts[verdict.device] = verdict;
    const Fleet fleet = isFleet(run) ? fleetOf(run) : Fleet{};
    const std::vector<const FleetFigure*> figures = figuresByResult(run, fleet);
    for (std::size_t index = 0; index < run.results.size(); ++index) {
        const Result& result = run.results[index];
        addResult(table, run, devices.at(result.device), result, figures[index]);
        addConditionCells(table, result.conditions);
        table.add(nameOf(verdicts.at(result.device).standing), verdicts.at(result.device).message);
        table.endRow();
    }
    return std::move(table).text();
}

std::string toCsv(const Comparison& whole, Shown shown) {
    const Comparison comparison = withRows(whole, shown);
    const std::string command = commandFor(comparison);
    CsvTable table(fmt::format("{},{},{}", resultColumns, comparisonColumns, conditionColumns));
    for (std::size_t index = 0; index < comparison.columns.size(); ++index) {
        const ComparisonColumn& column = comparison.columns[index];
        const CsvDevice source{comparison.sources.at(column.source).label, column.title,
                               repeatCommand(*column.run), column.device};
        for (const FigureRow& row : comparison.rows) {
            const FigureCell& cell = row.cells[index];
            if (!cell.result)
                continue;
            addResult(table, *column.run, source, *cell.result);
            table.add(comparison.columns[column.against].title, nameOf(cell.judgement));
            if (cell.ratio)
                table.add(cell.ratio->value, cell.ratio->interval.low, cell.ratio->interval.high);
            else
                table.add("", "", "");
            table.add(spaced(cell.flags, [](const Flag& flag) { return flag.kind; }));
            table.addShared(std::string(comparisonMethod()));
            table.addShared(command);
            addConditionCells(table, cell.result->conditions);
            table.endRow();
        }
    }
    return std::move(table).text();
}

} // namespace clgauge
