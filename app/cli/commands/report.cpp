#include "cli/commands/commands.h"
#include "cli/session/output_files.h"
#include "cli/views/findings_view.h"
#include "cli/views/results_view.h"
#include "store/reference_runs.h"

namespace clgauge::cli {

ExitStatus reportCommand(const Arguments& arguments) {
    if (arguments.runs.size() > 1 && arguments.outputs.empty())
        return compareCommand(arguments);
    OutputFiles files(arguments, arguments.runs.size() > 1 ? Subject::Comparison : Subject::Run);
    if (arguments.runs.size() > 1) {
        const std::vector<Source> sources = openSources(arguments.runs);
        files.write(compare(sources, everyDevice(sources)));
        return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
    }

    const Run run = openRun(arguments.runs.front());
    if (arguments.outputs.empty()) {
        Terminal output(stdout);
        printResults(output, run, detailFor(arguments.verbose));
        printFindings(output, run, detailFor(arguments.verbose));
    }
    files.write(run);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli
