#pragma once

#include "model/finding.h"
#include "model/kernel_messages.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// What a compiler or Oclgrind says about one place.
struct Diagnostic {
    std::string file; ///< sourceNameOf() the set-up, or a header as it was included. Empty without a line.
    std::size_t line = 0; ///< From 1; zero where none is given, as for the column.
    std::size_t column = 0;
    Severity severity = Severity::Error;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

/// The errors, warnings and notes of a log in the style of PoCL, NVIDIA, Intel, Apple, AMD or Mesa.
std::vector<Diagnostic> parseBuildLog(std::string_view log);

/// "blur.cl:12:5: error: ...".
std::string toString(const Diagnostic& diagnostic);

/// The file and line that a line of the expanded source came from.
SourceSpan originOf(const ExpandedSource& source, std::size_t line);

/// The log with each place in the driver's temporary file replaced by that in the user's files.
std::string relocatedLog(std::string_view log, const ExpandedSource& source);

} // namespace clgauge
