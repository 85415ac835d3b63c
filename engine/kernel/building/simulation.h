#pragma once

#include "kernel/building/build_log.h"

#include <string>
#include <vector>

namespace clgauge {

/// One launch under Oclgrind.
struct Simulation {
    std::string problem;              ///< Why it did not run to its end, as a sentence.
    std::string summary;              ///< What was simulated and how much was found, in sentences.
    std::vector<Diagnostic> findings; ///< One for each kind and place, or the compiler's errors.
    std::string log;                  ///< Oclgrind's own words.
};

/// The reports in Oclgrind's log, with repeats of one kind at one place taken together.
std::vector<Diagnostic> parseOclgrindLog(std::string_view log);

} // namespace clgauge
