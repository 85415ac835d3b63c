#include "report/export.h"

#include "report/formats/csv_report.h"
#include "report/formats/html_report.h"
#include "report/formats/json_report.h"
#include "report/formats/markdown_report.h"
#include "report/formats/recording_data.h"
#include "report/formats/trace.h"
#include "report/sections/comparison_report.h"
#include "report/sections/recording_report.h"
#include "report/sections/run_report.h"
#include "system/files/atomic_file.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <array>
#include <set>

namespace clgauge {
namespace {

template <std::string (*render)(const doc::Document&), doc::Medium medium>
constexpr ExportFormat documentFormat(std::string_view ending, std::string_view title) {
    return {.ending = ending,
            .title = title,
            .render = [](const Run& run) { return render(doc::runReport(run, medium)); },
            .renderComparison =
                [](const Comparison& comparison, Shown shown) {
                    return render(doc::comparisonReport(comparison, shown, medium));
                },
            .renderRecording =
                [](const Recording& recording) { return render(doc::recordingReport(recording, medium)); },
            .renderRecordings =
                [](const RecordingComparison& comparison) {
                    return render(doc::recordingReport(comparison, medium));
                },
            .renderAgainst =
                [](const Run& run, const Comparison& against) {
                    return render(doc::ledByComparison(doc::runReport(run, medium), against, medium));
                }};
}

constexpr std::array formats{
    documentFormat<toHtml, doc::Medium::Screen>(".html", "HTML report"),
    documentFormat<toMarkdown, doc::Medium::Forum>(".md", "Markdown report"),
    ExportFormat{".csv", "CSV table", toCsv, toCsv, DocumentKind::NotJson, false, toCsv, toCsv},
    ExportFormat{.ending = ".json",
                 .title = "JSON file",
                 .render = toExplainedJson,
                 .renderComparison = toJson,
                 .kind = DocumentKind::Run,
                 .renderRecording = toExplainedJson,
                 .renderRecordings = toJson,
                 .renderAgainst = toJsonAgainst},
    ExportFormat{".trace.json", "Trace for Perfetto", toTrace, nullptr, DocumentKind::Trace, false, toTrace},
};

} // namespace

// The longest ending that fits, since ".trace.json" also ends in ".json".
const ExportFormat& exportFormatOf(const std::filesystem::path& path, Subject subject) {
    const std::string name = lowerCase(toUtf8(path.filename()));
    const auto serves = [&](const ExportFormat& format) {
        return subject == Subject::Run || subject == Subject::Recording || format.renderComparison != nullptr;
    };
    const ExportFormat* found = nullptr;
    std::string choices;
    for (const ExportFormat& format : formats) {
        if (name.ends_with(format.ending) && (!found || format.ending.size() > found->ending.size()))
            found = &format;
        if (serves(format))
            choices += fmt::format("{}{} ({})", choices.empty() ? "" : ", ", format.ending, format.title);
    }
    if (found && serves(*found))
        return *found;
    const char* cause = found ? "that format holds one run, not a comparison. Use"
                        : name.ends_with(".pdf")
                            ? "PDF comes from the window. Open the JSON in clgauge-gui and export it there, "
                              "print the HTML report from a browser, or use"
                            : "its ending names no format. Use";
    throw InputError(fmt::format("Cannot write \"{}\": {} {}.", toUtf8(path), cause, choices));
}

std::span<const ExportFormat> exportFormats() {
    return formats;
}

void checkExport(const std::filesystem::path& path, Subject subject) {
    const DocumentKind kind = exportFormatOf(path, subject).kind;
    constexpr std::array kindsBySubject{DocumentKind::Run, DocumentKind::Comparison, DocumentKind::Recording,
                                        DocumentKind::RecordingComparison};
    checkReplaceable(path,
                     kind == DocumentKind::Run ? kindsBySubject.at(static_cast<std::size_t>(subject)) : kind);
}

void exportRun(const Run& run, const std::filesystem::path& path, Disclosure disclosure,
               const Comparison* against) {
    checkExport(path, Subject::Run);
    const ExportFormat& format = exportFormatOf(path, Subject::Run);
    const Run shared = shareable(run, disclosure);
    writeAtomically(path, against != nullptr && format.renderAgainst != nullptr
                              ? format.renderAgainst(shared, shareable(*against, disclosure))
                              : format.render(shared));
}

void exportComparison(const Comparison& comparison, const std::filesystem::path& path, Shown shown,
                      Disclosure disclosure) {
    checkExport(path, Subject::Comparison);
    writeAtomically(
        path,
        exportFormatOf(path, Subject::Comparison).renderComparison(shareable(comparison, disclosure), shown));
}

// Its texts quote the runs, so it is worked out afresh.
Comparison shareable(const Comparison& comparison, Disclosure disclosure) {
    std::vector<Source> sources;
    std::vector<Pick> picks;
    std::set<std::size_t> kept;
    for (const ComparisonColumn& column : comparison.columns)
        kept.insert(column.source);
    // A run without a column fails a limit, so it has to stay.
    for (std::size_t index = 0; comparison.limit && index < comparison.sources.size(); ++index)
        kept.insert(index);
    for (const std::size_t index : kept) {
        Source& source = sources.emplace_back(comparison.sources.at(index));
        source.run = std::make_shared<const Run>(shareable(*source.run, disclosure));
    }
    std::optional<std::size_t> baseline;
    if (!comparison.columns.empty())
        baseline = comparison.columns.front().against;
    for (const ComparisonColumn& column : comparison.columns) {
        const auto place = std::distance(kept.begin(), kept.find(column.source));
        picks.push_back({static_cast<std::size_t>(place), column.device->id});
        if (column.against != baseline)
            baseline.reset();
    }
    Comparison shared = compare(std::move(sources), picks, baseline);
    shared.limit = comparison.limit;
    return shared;
}

} // namespace clgauge
