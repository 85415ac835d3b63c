#pragma once

#include "model/finding.h"
#include "model/protocol/kernel_messages.h"

#include <optional>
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

/// The log with every message that has a place in the form of toString(), and at the user's own file and
/// line. `built` is what the compiler was given.
std::string uniformLog(std::string_view log, const SourceFiles& built);

struct MissedHeader {
    std::string name;
    std::string includer;
};

/// The first header that the compiler says it has not found.
std::optional<MissedHeader> missedHeaderIn(std::string_view log);

} // namespace clgauge
