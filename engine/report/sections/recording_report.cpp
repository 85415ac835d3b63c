#include "report/sections/recording_report.h"

#include "analysis/recording/recording_answer.h"
#include "analysis/recording/recording_timeline.h"
#include "report/sections/findings_section.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace clgauge::doc {
namespace {

std::size_t mostTimeRowsFor(Medium medium) {
    switch (medium) {
    case Medium::Terminal:
        return 10;
    case Medium::Forum:
        return 25;
    case Medium::Paper:
    case Medium::Screen:
        return 200;
    case Medium::VerboseTerminal:
        break;
    }
    return std::numeric_limits<std::size_t>::max();
}

Section timeTableSection(const TimeTable& source, Medium medium) {
    Section section{words(source.title), source.id};
    if (source.rows.empty()) {
        if (!isTerminal(medium))
            section.addText(source.caption, Tone::Faint);
        return section;
    }
    const std::size_t shown = std::min(source.rows.size(), mostTimeRowsFor(medium));
    Table table{.kind = Table::Kind::Figures, .rows = std::vector<Row>(shown)};
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
        const TimeColumn& head = source.columns[column];
        if (head.minor && medium != Medium::VerboseTerminal && medium != Medium::Forum)
            continue;
        if (head.numeric)
            table.flushRight.push_back(table.head.size());
        table.head.push_back({words(head.title), head.tip});
        for (std::size_t row = 0; row < shown; ++row)
            table.rows[row].push_back(
                {words(source.rows[row].cells[column].text), source.rows[row].cells[column].tip});
        if (column != source.barColumn)
            continue;
        // On a terminal, a bar takes the place of its cell's text.
        if (isTerminal(medium))
            table.head.emplace_back();
        for (std::size_t row = 0; row < shown; ++row)
            (isTerminal(medium) ? table.rows[row].emplace_back() : table.rows[row].back()).bar =
                Bar{source.rows[row].share};
    }
    section.blocks.emplace_back(std::move(table));
    if (shown < source.rows.size())
        section.addText(fmt::format("{} more, which {}.",
                                    withThousands(std::to_string(source.rows.size() - shown)),
                                    isTerminal(medium) ? "--verbose shows" : "the CSV and JSON files have"),
                        Tone::Faint);
    if (medium != Medium::Terminal)
        section.addText(source.caption, Tone::Faint);
    return section;
}

Section recordedFindingsSection(const Recording& recording, Medium medium) {
    Section section{words("Findings"), "findings"};
    // One by one, so that they keep their order.
    Cards cards;
    for (const RecordingFinding& finding : recording.findings) {
        const std::vector<Finding> alone{{finding.kind, finding.severity, finding.message, finding.advice}};
        cards.cards.push_back(findingCards(alone, medium).at(0));
    }
    section.addBlock(std::move(cards));
    return section;
}

Section recordedTimelineSection(const Recording& recording) {
    Section section{words("Timeline"), "timeline"};
    const auto add = [&](Timeline timeline, const char* title) {
        if (!timeline.tracks.empty())
            section.addBlock(TimelineFigure{std::move(timeline), title});
    };
    add(timelineOf(recording), "The host and the queues");
    add(closeUpOf(recording), "A close-up from the middle");
    return section;
}

Section recordedMethodSection(const Recording& recording) {
    Section section = sectionWith(
        listOf({"An OpenCL layer turned profiling on, and logged each command and each build, wait and "
                "blocking call. "
                "Some drivers launch more slowly with profiling.",
                "A command's time is from the device's own timestamps. The host's times are from its "
                "monotonic clock.",
                fmt::format(
                    "Counts and totals cover every command, and medians are right to within 1%. The timeline "
                    "has the first {} commands.",
                    withThousands(std::to_string(Recording::mostOnTimeline))),
                "A finding gives the time that was measured for its cause. A change may save less."}),
        words("Method"), "method");
    Table facts;
    for (const RecordedDevice& device : recording.devices)
        addFact(facts, device.name,
                fmt::format("{} {}, {}, busy for {}", device.platform, device.driverVersion,
                            formatTimes(device.commands, "command"), formatDuration(device.busy)));
    addFact(facts, "System", recording.environment.system);
    addFact(facts, "Processor", recording.environment.processor);
    section.addTable(std::move(facts));
    if (const std::vector<std::string>& command = recording.program.command; !command.empty())
        section.add({.title = words("To record it again"),
                     .blocks = {Code{fmt::format(
                         "clgauge record -- {}",
                         fmt::join(mapped(command, [](const std::string& word) { return shellWord(word); }),
                                   " "))}}});
    return section;
}

} // namespace

Document recordingReport(const Recording& recording, Medium medium) {
    Document document{.title = "Recording of " + recording.program.name,
                      .subject = recording.program.name,
                      .byline =
                          "clgauge " + recording.environment.version + " · " + recording.environment.started};
    Section& body = document.body;
    body.addText(answerOf(recording), Tone::Strong);
    body.addText(bylineOf(recording), Tone::Faint);
    // A terminal shows the end of the output, so there the findings come last.
    if (!isTerminal(medium))
        body.add(recordedFindingsSection(recording, medium));
    if (medium == Medium::Screen || medium == Medium::Paper)
        body.add(recordedTimelineSection(recording));
    for (const TimeTable& table : tablesOf(recording)) {
        if (recording.program.processes > 0 && (table.id != "calls" || medium != Medium::Terminal))
            body.add(timeTableSection(table, medium));
    }
    body.add(isTerminal(medium) ? recordedFindingsSection(recording, medium)
                                : recordedMethodSection(recording));
    return document;
}

Document recordingReport(const RecordingComparison& comparison, Medium medium) {
    const std::string subject = comparison.before.label + " and " + comparison.after.label;
    Document document{.title = "Recordings compared", .subject = subject, .byline = "clgauge · " + subject};
    Section& body = document.body;
    body.addText(comparison.answer, Tone::Strong);
    for (const std::string& caution : comparison.cautions)
        body.addText(caution, Tone::Warning);
    for (const TimeTable& table : tablesOf(comparison))
        body.add(timeTableSection(table, medium));
    return document;
}

} // namespace clgauge::doc
