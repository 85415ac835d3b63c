#include "cli/commands/commands.h"
#include "cli/output_files.h"
#include "cli/views/findings_view.h"
#include "cli/views/results_view.h"
#include "model/input_error.h"
#include "store/run_file.h"
#include "store/utf8_path.h"

#include <fmt/core.h>

namespace clgauge::cli {

ExitStatus reportCommand(const Arguments& arguments) {
    const std::filesystem::path input = pathFromUtf8(arguments.runs.front());
    OutputFiles files(arguments.outputs);
    const Run run = readRun(input);
    if (files.includes(input))
        throw InputError(
            fmt::format("Cannot write \"{}\": it is the run that is being read. Choose another name.",
                        arguments.runs.front()));

    if (arguments.outputs.empty()) {
        Terminal output(stdout);
        printResults(output, run, detailFor(arguments.verbose));
        printFindings(output, run, detailFor(arguments.verbose));
    }
    files.write(run);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli
