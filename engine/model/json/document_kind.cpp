#include "model/json/document_kind.h"

#include "model/json/history_json.h"
#include "model/json/json_mapping.h"
#include "model/json/run_json.h"
#include "text/strings.h"

#include <array>
#include <utility>

namespace clgauge {
namespace {

// A comparison and a journal hold runs, so they are looked for first.
constexpr std::array<std::pair<std::string_view, DocumentKind>, 6> kindsByFormat{
    {{comparisonFormat, DocumentKind::Comparison},
     {journalFormat, DocumentKind::Journal},
     {runFormat, DocumentKind::Run},
     {kernelSetupFormat, DocumentKind::KernelSetup},
     {recordingFormat, DocumentKind::Recording},
     {recordingComparisonFormat, DocumentKind::RecordingComparison}}};

DocumentKind kindOfJson(const json::Json& document) {
    // A table of one number is JSON too, and a script may leave "{}" as a placeholder.
    if (!document.is_structured() || document == json::Json::object())
        return DocumentKind::NotJson;
    const json::Json* format = json::memberOf(document, "format");
    for (const auto& [name, kind] : kindsByFormat) {
        if (format && *format == json::Json(name))
            return kind;
    }
    return json::memberOf(document, "traceEvents") ? DocumentKind::Trace : DocumentKind::OtherJson;
}

} // namespace

DocumentKind kindOfDocument(std::string_view text) {
    try {
        return kindOfJson(json::parse(text, [](auto /*path*/, const json::Json& /*item*/) { return true; }));
    } catch (const InputError&) {
        for (const auto& [name, kind] : kindsByFormat) {
            if (trimmed(text).starts_with('{') && text.find('"' + std::string(name) + '"') != text.npos)
                return kind;
        }
        return DocumentKind::NotJson;
    }
}

std::string_view describe(DocumentKind kind) {
    constexpr auto phrases = std::to_array<std::string_view>(
        {"a report", "a saved run", "a comparison", "a kernel set-up", "the journal of a run", "a trace",
         "JSON that clgauge did not write", "a recording", "a comparison of recordings"});
    return phrases.at(static_cast<std::size_t>(kind));
}

} // namespace clgauge
