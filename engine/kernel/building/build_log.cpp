#include "kernel/building/build_log.h"

#include "model/names.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

// NVIDIA's compiler ignores #line in its messages, and counts in the text that it was given.
Diagnostic atUsersPlace(Diagnostic diagnostic, const SourceFiles& built) {
    const std::string& file = diagnostic.file;
    const auto header = built.headers.find(std::string(fileNameIn(file)));
    if (header == built.headers.end() && file != "<kernel>")
        return diagnostic;
    const auto lines = split(header == built.headers.end() ? built.text : header->second, '\n');
    for (std::size_t above = std::min(diagnostic.line - 1, lines.size()); above > 0; --above) {
        std::string_view rest = lines[above - 1];
        const auto first = takeNumberAfter(rest, "#line ");
        if (const auto parts = split(rest, '"'); first && parts.size() == 3) {
            diagnostic.file = parts[1];
            diagnostic.line = *first + (diagnostic.line - above - 1);
            break;
        }
    }
    return diagnostic;
}

} // namespace

std::vector<Diagnostic> parseBuildLog(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    for (const std::string_view line : split(log, '\n')) {
        if (const std::optional<Diagnostic> found = diagnosticIn(line))
            addOnce(diagnostics, *found);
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

std::string uniformLog(std::string_view log, const SourceFiles& built) {
    std::string uniform;
    for (const std::string_view line : split(log, '\n')) {
        const std::optional<Diagnostic> found = diagnosticIn(line);
        uniform +=
            (found && found->line > 0 ? toString(atUsersPlace(*found, built)) : std::string(line)) + '\n';
    }
    return std::string(trimmed(uniform));
}

std::optional<MissedHeader> missedHeaderIn(std::string_view log) {
    for (const Diagnostic& diagnostic : parseBuildLog(log)) {
        const std::string& message = diagnostic.message;
        // Clang's words, and those of AMD's older compiler.
        if (const std::size_t end = message.find("' file not found");
            message.starts_with('\'') && end < message.size())
            return MissedHeader{message.substr(1, end - 1), diagnostic.file};
        if (const auto parts = split(message, '"');
            parts.size() > 2 && parts[0].ends_with("open source file "))
            return MissedHeader{std::string(parts[1]), diagnostic.file};
    }
    return std::nullopt;
}

} // namespace clgauge
