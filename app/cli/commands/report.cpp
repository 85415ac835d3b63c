#include "cli/commands/report.h"

#include "cli/commands/compare.h"
#include "cli/session/output_files.h"
#include "cli/terminal/section_text.h"
#include "report/sections/findings_section.h"
#include "report/sections/run_report.h"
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
        printSection(output, doc::runOnTerminal(run, arguments.medium()));
        printSection(output, doc::findingsAndLogs(run, arguments.medium()));
    }
    files.write(run);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli
