#pragma once

#include "analysis/compare/comparison.h"
#include "model/json/document_kind.h"
#include "model/run.h"
#include "report/sharing/shareable.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace clgauge {

struct Recording;
struct RecordingComparison;

enum class Subject { Run, Comparison, Recording, RecordingComparison };

struct ExportFormat {
    std::string_view ending; ///< ".html"
    std::string_view title;  ///< "HTML report"
    std::string (*render)(const Run&);
    std::string (*renderComparison)(const Comparison&, Shown) = nullptr; ///< Null for a trace.
    DocumentKind kind = DocumentKind::NotJson;                           ///< Of what `render` gives.
    bool showsSource = true; ///< Whether it has a place for a kernel's source.
    std::string (*renderRecording)(const Recording&) = nullptr;
    std::string (*renderRecordings)(const RecordingComparison&) = nullptr; ///< Null for a trace.
    /// Of a run with how it stands to its baseline. Null where there is no place for that.
    std::string (*renderAgainst)(const Run&, const Comparison&) = nullptr;
};

/// All but PDF, which needs Qt: see gui/pdf/pdf_report.h.
std::span<const ExportFormat> exportFormats();

/// By the file's ending. Throws InputError if that names none for this subject.
const ExportFormat& exportFormatOf(const std::filesystem::path& path, Subject subject);

/// Throws InputError for an unknown ending, an unwritable path, or one that holds a document of another kind.
/// Call it before measuring.
void checkExport(const std::filesystem::path& path, Subject subject = Subject::Run);

/// The file's ending picks the format. These write only what is shareable(), and may be called from any
/// thread. They throw InputError, and then an existing file is intact. `against` compares the run with the
/// baseline that it was measured against.
void exportRun(const Run& run, const std::filesystem::path& path, Disclosure disclosure = {},
               const Comparison* against = nullptr);
void exportComparison(const Comparison& comparison, const std::filesystem::path& path,
                      Shown shown = Shown::Everything, Disclosure disclosure = {});

/// The same comparison, of shareable runs, and without the runs that have no column.
Comparison shareable(const Comparison& comparison, Disclosure disclosure = {});

} // namespace clgauge
