#include "cli/commands/commands.h"
#include "cli/views/findings_view.h"
#include "cli/views/results_view.h"
#include "store/run_file.h"
#include "store/utf8_path.h"

namespace clgauge::cli {

ExitStatus compareCommand(const Arguments& arguments) {
    Terminal output(stdout);
    for (const std::string& name : arguments.runs)
        printResults(output, readRun(pathFromUtf8(name)), detailFor(arguments.verbose));
    return ExitStatus::Done;
}

} // namespace clgauge::cli
