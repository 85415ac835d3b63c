#pragma once

#include "analysis/compare/baseline_run.h"
#include "cli/session/output_files.h"
#include "cli/session/session.h"

namespace clgauge::cli {

ExitStatus runCommand(const Arguments& arguments);

/// What a run is held to, if anything.
struct Against {
    std::optional<BaselineRun> baseline;
    Remeasuring remeasuring;
};

/// A run that was cut short, and is to be continued.
struct Unfinished {
    Run run;
    std::filesystem::path inHistory; ///< The run file that the whole run replaces. Empty for another file.
};

// Its steps that the kernel command takes too.

/// All that can be judged without a driver. Throws InputError.
Plan planFrom(const Arguments& arguments);

/// Writes no file: an earlier one of the same name is worth more than a run without results.
ExitStatus endWithoutMeasuring(const Run& run, const Arguments& arguments, ExitStatus status);

/// Checks the plan, measures it into the history, writes the files and prints the results. Throws InputError.
ExitStatus measureAndShow(Session& session, Run& run, Plan plan, OutputFiles& files,
                          const Arguments& arguments, const Against& against = {},
                          const Unfinished* unfinished = nullptr);

} // namespace clgauge::cli
