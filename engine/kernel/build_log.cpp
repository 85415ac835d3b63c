#include "kernel/build_log.h"

#include "model/names.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace clgauge {
namespace {

constexpr auto severityWords = std::to_array<std::pair<std::string_view, Severity>>({
    {"fatal error: ", Severity::Error},
    {"catastrophic error: ", Severity::Error},
    {"error: ", Severity::Error},
    {"warning: ", Severity::Warning},
    {"note: ", Severity::Note},
});

// Takes the word off the front of the text.
std::optional<Severity> takeSeverity(std::string_view& text) {
    for (const auto& [word, severity] : severityWords) {
        if (lowerCase(text.substr(0, word.size())) == word) {
            text.remove_prefix(word.size());
            return severity;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> takeNumberAfter(std::string_view& text, std::string_view lead) {
    if (!text.starts_with(lead))
        return std::nullopt;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", lead.size()), text.size());
    const auto number = parseCount(text.substr(lead.size(), end - lead.size()));
    if (number)
        text.remove_prefix(end);
    return number;
}

// FILE:LINE:COLUMN: from Clang, or "FILE", line LINE: from AMD's older compiler.
void takePlace(std::string_view& text, Diagnostic& diagnostic) {
    constexpr std::string_view leads = ":\"";
    for (std::size_t at = text.find_first_of(leads); at < std::min(text.find(": "), text.size());
         at = text.find_first_of(leads, at + 1)) {
        std::string_view rest = text.substr(at);
        const auto line = takeNumberAfter(rest, rest.front() == ':' ? ":" : "\", line ");
        const auto column = takeNumberAfter(rest, ":");
        // PoCL adds where a macro was spelt.
        if (const std::size_t close = rest.find(">: ");
            rest.starts_with(" <Spelling=") && close < rest.size())
            rest.remove_prefix(close + 1);
        if (!line || !rest.starts_with(": "))
            continue;
        const std::size_t quote = text.starts_with('"') ? 1 : 0;
        diagnostic = {std::string(text.substr(quote, at - quote)), *line, column.value_or(0)};
        text = rest.substr(2);
        return;
    }
}

std::optional<Diagnostic> diagnosticIn(std::string_view line) {
    Diagnostic diagnostic;
    // PoCL gives the severity before the place, and the others after it.
    std::optional<Severity> severity = takeSeverity(line);
    takePlace(line, diagnostic);
    if (!severity)
        severity = takeSeverity(line);
    if (!severity && line.starts_with("ptxas") && line.find("error") != std::string_view::npos)
        severity = Severity::Error;
    if (!severity)
        return std::nullopt;
    diagnostic.severity = *severity;
    diagnostic.message = trimmed(line);
    return diagnostic;
}

} // namespace

std::vector<Diagnostic> parseBuildLog(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    for (const std::string_view line : split(log, '\n')) {
        const std::optional<Diagnostic> found = diagnosticIn(line);
        if (found && std::count(diagnostics.begin(), diagnostics.end(), *found) == 0)
            diagnostics.push_back(*found);
    }
    return diagnostics;
}

std::string toString(const Diagnostic& diagnostic) {
    std::string place = diagnostic.line > 0 ? fmt::format("{}:{}:", diagnostic.file, diagnostic.line) : "";
    if (diagnostic.column > 0)
        place += fmt::format("{}:", diagnostic.column);
    return fmt::format("{}{}{}: {}", place, place.empty() ? "" : " ", nameOf(diagnostic.severity),
                       diagnostic.message);
}

SourceSpan originOf(const ExpandedSource& source, std::size_t line) {
    SourceSpan origin{line, "", line};
    for (const SourceSpan& span : source.spans) {
        if (span.line <= line)
            origin = {line, span.file, span.fileLine + (line - span.line)};
    }
    return origin;
}

std::string relocatedLog(std::string_view log, const ExpandedSource& source) {
    std::string relocated;
    for (const std::string_view line : split(log, '\n')) {
        std::optional<Diagnostic> found = diagnosticIn(line);
        // The user's headers are pasted in, so any other is the compiler's own.
        const bool inSource = found && found->line > 0 && !found->file.ends_with(".h") &&
                              found->file != "<built-in>" && found->file != "<command line>";
        if (inSource) {
            const SourceSpan origin = originOf(source, found->line);
            found->file = origin.file;
            found->line = origin.fileLine;
        }
        relocated += (inSource ? toString(*found) : std::string(line)) + '\n';
    }
    return std::string(trimmed(relocated));
}

} // namespace clgauge
