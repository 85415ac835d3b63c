#include "analysis/results/results_table.h"

#include "analysis/results/ceiling.h"
#include "analysis/results/profiling_cost.h"
#include "analysis/results/queue_gain.h"
#include "model/names.h"
#include "rules/clock_hold.h"
#include "rules/device_colours.h"
#include "rules/peak.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/condition_wording.h"
#include "wording/memory_wording.h"
#include "wording/run_wording.h"
#include "wording/skip_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

struct MarkText {
    std::string_view brief;
    std::string_view full;
};

// In the order of Mark.
constexpr auto markTexts = std::to_array<MarkText>({
    {"noisy", "Noisy: the interval stayed wide. Other work on the machine is the usual cause."},
    {"drifting", "Drifting: late samples differ from early ones, as when clocks change."},
    {"host timer", "The device's timer is absent or wrong, so the host's clock was used."},
    {"beyond kernel limit", "The local size exceeds CL_KERNEL_WORK_GROUP_SIZE. Do not rely on it."},
    {"not advertised", "Uses a feature that works although the device does not list it."},
    {"emulated",
     "Other arithmetic stands in for an instruction that the device lacks or its compiler does not offer."},
    {"zero-copy", "Zero-copy: no data moves, so there is no bandwidth to give."},
    {"reduced size", "Memory or time did not allow the usual buffers. A cache may hold part of these."},
    {"no link", "The device shares the host's memory, so this is a copy within it and crosses no link."},
    {"busy", "Busy: another program used the device meanwhile, so this is not the device's speed."},
    {"restricted", "Restricted: only some of the cores were allowed, so this is not the processor's speed."},
    {"depends on local size", "The output depends on the local size: other sizes give another."},
    {"depends on -D", "The output depends on the macros: most combinations give another."},
    {"differs by device", "Another device gives another output."},
    {"unrepeatable", "The output changes from launch to launch, although the inputs are restored."},
    {"no output", "The launch changed no buffer, so its time is that of doing nothing."},
    {"unconfirmed", "The other local sizes or macros gave no sound output, so nothing confirms this one."},
    {"screened", "The search timed it briefly and alone. Only the finalists were timed in turns."},
    {"partial", "Partial: the case ended early, and these are the samples so far."},
});
static_assert(markTexts.size() == namesOf(Mark{}).size());

void append(std::string& text, std::string_view separator, std::string_view part) {
    if (!text.empty() && !part.empty())
        text += separator;
    text += part;
}

std::string groupTitle(BenchmarkGroup group) {
    constexpr std::array titles{"Other",  "Compute", "Memory", "Transfer",
                                "Launch", "Kernels", "Queues", "Your kernel"};
    static_assert(titles.size() == namesOf(BenchmarkGroup{}).size());
    return isKnown(group) ? titles.at(static_cast<std::size_t>(group)) : std::string(nameOf(group));
}

std::string startOf(std::string_view reason) {
    constexpr std::size_t longest = 60;
    reason = reason.substr(0, std::min(reason.find(". "), reason.find('\n')));
    if (reason.ends_with('.'))
        reason.remove_suffix(1);
    if (reason.size() <= longest)
        return std::string(reason);
    // At a space, which also never cuts a character in two.
    const std::size_t space = reason.rfind(' ', longest);
    return std::string(reason.substr(0, space == std::string_view::npos ? 0 : space)) + "…";
}

std::string shareInBrief(const PeakShare& share) {
    return formatPercent(share.share) + " of peak" +
           (share.standing == PeakStanding::Boosted ? ", boosted" : "");
}

std::string shareInFull(const PeakShare& share) {
    const std::string text = formatPercent(share.share) + " of the device's theoretical peak";
    if (share.standing == PeakStanding::Boosted)
        return fmt::format("{} at {:.0f} MHz: it boosted past that clock, which it reports", text,
                           share.megahertz);
    return share.standing == PeakStanding::Beyond ? text + ", which is therefore too low for this device"
                                                  : text;
}

std::string parametersText(const Parameters& parameters) {
    std::string text;
    for (const auto& [name, value] : parameters) {
        const auto number = numberOf(parameters, name);
        if (number && name == "bytes" && *number >= 0)
            append(text, ", ", "size " + formatBytes(static_cast<std::uint64_t>(*number)));
        else
            append(text, ", ", name + " " + (number ? std::to_string(*number) : textOf(parameters, name)));
    }
    return text;
}

std::string localSizeText(const Result& result) {
    if (result.localSize.empty())
        return "Local size chosen by the driver";
    constexpr std::array how{" (tuned)", "", " (in a sweep)", " (as asked)"};
    return "Local size " + toString(result.localSize) +
           how.at(static_cast<std::size_t>(knownOr(result.localSizeChoice, LocalSizeChoice::Fixed)));
}

/// What was sampled of a case whose headline has no figure.
std::string partialSummary(const Run& run, const Result& headline) {
    const Device* device = headline.headline && !headline.value ? findDevice(run, headline.device) : nullptr;
    if (!device)
        return {};
    std::vector<const Result*> partial = resultsOf(run, *device, {headline.benchmark, headline.queue});
    std::erase_if(partial, [](const Result* one) { return !one->value || !hasMark(*one, Mark::Partial); });
    if (partial.empty())
        return {};
    std::size_t samples = 0;
    for (const Result* result : partial)
        samples += result->samples.size();
    const auto [least, most] = std::minmax_element(
        partial.begin(), partial.end(), [](const Result* a, const Result* b) { return a->value < b->value; });
    const auto figure = [](const Result* result) { return formatFigure(*result->value, result->unit); };
    if (partial.size() == 1)
        return fmt::format("Partial: {}, the median of {}.", figure(*least), formatCount(samples, "sample"));
    return fmt::format("Partial: {} from {} to {}, of {} in all.", formatCount(partial.size(), "figure"),
                       figure(*least), figure(*most), formatCount(samples, "sample"));
}

/// Only a clock that is worth a remark: one that was held down, or that gives another share of the peak.
std::string clockInBrief(const Run& run, const Result& result) {
    const Conditions& conditions = result.conditions;
    if (!conditions.clock)
        return {};
    std::string text;
    const std::optional<double> atClock = shareAtMeasuredClock(run, result);
    if (atClock && std::abs(*atClock - shareOfPeak(run, result)->share) > 0.005)
        text = fmt::format("{} at {}", formatPercent(*atClock), formatClock(*conditions.clock));
    if (!conditions.throttling.empty() && conditions.highestClock > *conditions.clock / 0.97)
        text = fmt::format("{} ({})", text.empty() ? formatClock(*conditions.clock) : text,
                           holdInBrief(conditions.throttling.front()));
    return text;
}

std::string profilingInBrief(const Run& run, const Result& result) {
    if (traitsOf(run, result.benchmark).role != Role::ProfilingCost)
        return {};
    const auto cost = profilingCostOf(run, *findDevice(run, result.device), {result.benchmark, result.queue});
    if (!cost)
        return {};
    return cost->clear() ? "profiling costs " + formatFigure(cost->added.median, result.unit) + " of it"
                         : "profiling has no clear cost";
}

FigureCell notedCell(const Run& run, const Result& result, std::size_t device) {
    FigureCell cell = figureCell(run, result, device);
    if (!result.value)
        return cell;
    if (const auto share = shareOfPeak(run, result))
        cell.note = shareInBrief(*share);
    else if (const auto reach = shareOfCeiling(run, result))
        cell.note = fmt::format("{} of {}", formatPercent(reach->share), reach->ceiling);
    append(cell.note, ", ", profilingInBrief(run, result));
    append(cell.note, ", ", clockInBrief(run, result));
    if (const auto efficiency = result.conditions.workPerJoule)
        append(cell.note, ", ", formatNumber(*efficiency) + " GFLOP/J");
    if (result.memory)
        append(cell.note, ", ", "no fault in " + formatBytes(result.memory->checked));
    append(cell.note, ", ", formatPairing(run, result));
    if (trustOf(result) != Trust::Idle)
        append(cell.note, ", ", formatRates(result));
    append(cell.note, ", ", marksInBrief(result));
    return cell;
}

std::vector<RowKey> rowKeys(const Run& run) {
    std::vector<RowKey> keys;
    const auto add = [&](const RowKey& key) {
        if (std::find(keys.begin(), keys.end(), key) != keys.end())
            return;
        const auto lastOfGroup = std::find_if(keys.rbegin(), keys.rend(), [&](const RowKey& other) {
            return traitsOf(run, other.benchmark).group == traitsOf(run, key.benchmark).group;
        });
        keys.insert(lastOfGroup == keys.rend() ? keys.end() : lastOfGroup.base(), key);
    };
    if (run.plan) {
        for (const Case& planned : casesOf(*run.plan, run.benchmarks))
            add({planned.benchmark, planned.queue});
    }
    for (const Result& result : run.results)
        add({result.benchmark, result.queue});
    return keys;
}

} // namespace

std::string describe(const Run& run, const Result& result) {
    std::string lines = result.reason;
    const auto add = [&](std::string_view line) { append(lines, "\n", line); };
    add(partialSummary(run, result));
    if (result.value) {
        add(fmt::format("{}, the median of {}", formatFigure(*result.value, result.unit),
                        formatCount(result.samples.size(), "sample")));
        if (result.interval)
            add("95% interval " + formatInterval(*result.interval, result.unit));
        if (!result.rates.empty())
            add(formatRates(result) + ", by the stated work");
        if (const auto share = shareOfPeak(run, result))
            add(shareInFull(*share));
        else if (const auto reach = shareOfCeiling(run, result))
            add(formatPercent(reach->share) + " of what the link carries, before the packets' headers");
        if (const auto share = shareAtMeasuredClock(run, result))
            add(fmt::format("{} of the peak at the measured clock", formatPercent(*share)));
        add(formatPairing(run, result));
        add(result.timer == Timer::Device ? "Timed by the device's profiling events"
                                          : "Timed by the host's clock");
    }
    for (const std::string& line : conditionLines(result.conditions))
        add(line);
    if (const Device* device = result.memory ? findDevice(run, result.device) : nullptr) {
        for (const std::string& line : memoryCheckLines(*device, *result.memory))
            add(line);
    }
    const Benchmark* benchmark = findBenchmark(run, result.benchmark);
    if (benchmark && benchmark->dimensions > 0 && (result.value || !result.localSize.empty()))
        add(localSizeText(result));
    if (!result.parameters.empty())
        add("Parameters: " + parametersText(result.parameters));
    if (result.rejectedSamples > 0)
        add(formatCount(result.rejectedSamples, "sample") + " rejected for impossible timestamps");
    for (const std::string& sentence : marksInFull(result))
        add(sentence);
    return lines;
}

std::string marksInBrief(const Result& result) {
    std::string text;
    for (const Mark mark : result.marks)
        append(text, ", ", isKnown(mark) ? markTexts.at(static_cast<std::size_t>(mark)).brief : nameOf(mark));
    return text;
}

std::vector<std::string> marksInFull(const Result& result) {
    std::vector<std::string> sentences;
    for (const Mark mark : result.marks) {
        sentences.push_back(isKnown(mark) ? std::string(markTexts.at(static_cast<std::size_t>(mark)).full)
                                          : fmt::format("Marked \"{}\".", nameOf(mark)));
    }
    return sentences;
}

FigureRow figureRow(const Run& run, const RowKey& key) {
    const Benchmark* benchmark = findBenchmark(run, key.benchmark);
    const Traits traits = traitsOf(run, key.benchmark);
    // That benchmark is named for a difference, but its headline is the larger of the two times.
    return {key, groupTitle(traits.group),
            traits.role == Role::ProfilingCost ? "Launch with profiling" : benchmarkTitle(run, key.benchmark),
            benchmark ? benchmark->explanation : "", benchmark && benchmark->lowerIsBetter};
}

FigureCell figureCell(const Run& run, const Result& headline, std::size_t colour) {
    FigureCell cell{.result = &headline, .colour = colour, .detail = describe(run, headline)};
    if (headline.value) {
        cell.figure = formatFigure(*headline.value, headline.unit);
        cell.spread = formatSpread(*headline.value, headline.interval);
        cell.bar = trustOf(headline) == Trust::Idle ? 0 : meritOf(run, headline);
    } else {
        cell.figure = hasMark(headline, Mark::ZeroCopy) ? "zero-copy" : nameOf(headline.status);
        cell.partial = partialSummary(run, headline);
        cell.note = cell.partial.empty() ? missingFeature(run, headline) : cell.partial;
        if (cell.note.empty())
            cell.note = startOf(headline.reason);
    }
    return cell;
}

double barOfCeiling(const Run& run, const Result& result) {
    const std::optional<CeilingShare> reach = shareOfCeiling(run, result);
    return reach && reach->share > 0 ? std::min(reach->share, 1.0) : 0;
}

void nameQueueModes(FigureRows& rows) {
    for (FigureRow& row : rows) {
        const auto sibling = [&](const FigureRow& other) { return other.key.benchmark == row.key.benchmark; };
        if (row.key.queue != QueueMode::inOrder() || std::count_if(rows.begin(), rows.end(), sibling) > 1)
            row.title += ", " + lowerCase(formatQueueMode(row.key.queue));
    }
}

void scaleBars(FigureRows& rows) {
    for (FigureRow& row : rows) {
        const auto figures = allWhere(row.cells, [](const FigureCell& cell) { return cell.bar > 0; });
        double best = 0;
        for (const FigureCell* cell : figures)
            best = std::max(best, cell->bar);
        for (FigureCell& cell : row.cells) {
            const double share = figures.size() > 1 ? cell.bar / best : 0;
            cell.bar = share > 0 ? share : 0;
        }
    }
}

ResultsTable resultsTable(const Run& run) {
    ResultsTable table;
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const std::string& id = run.devices[index].id;
        const bool planned =
            run.plan && std::count(run.plan->devices.begin(), run.plan->devices.end(), id) > 0;
        if (planned || std::any_of(run.results.begin(), run.results.end(),
                                   [&](const Result& result) { return result.device == id; }))
            table.columns.push_back(
                {index, deviceTitle(run, run.devices[index]), deviceColour(run, run.devices[index])});
    }

    for (const RowKey& key : rowKeys(run)) {
        FigureRow& row = table.rows.emplace_back(figureRow(run, key));
        for (const ResultColumn& column : table.columns) {
            const Result* headline = headlineOf(run, run.devices[column.device], key);
            row.cells.push_back(headline ? notedCell(run, *headline, column.colour)
                                         : FigureCell{.colour = column.colour});
        }
    }
    nameQueueModes(table.rows);
    const bool several = table.columns.size() > 1;
    if (several)
        scaleBars(table.rows);
    for (FigureRow& row : table.rows) {
        for (FigureCell& cell : row.cells) {
            if (!several && cell.result)
                cell.bar = barOfCeiling(run, *cell.result);
            if (cell.bar > 0)
                table.barKey = several ? "Bars: speed against the fastest." : "Bars: share of the peak.";
        }
    }
    return table;
}

} // namespace clgauge
