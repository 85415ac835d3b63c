#include "cli/commands/list.h"

#include "cli/session/session.h"
#include "cli/terminal/table.h"
#include "model/json/run_json.h"
#include "model/names.h"
#include "report/sharing/shareable.h"

namespace clgauge::cli {

ExitStatus listCommand(const Arguments& arguments) {
    Session session(arguments);
    const Run run = session.supervisor().catalogue();
    Terminal output(stdout);
    if (arguments.json) {
        output.document(toJson(shareable(run)));
    } else {
        doc::Table table{.head = doc::headOf({"ID", "Suite", "Unit", "Measures"})};
        for (const Benchmark& benchmark : run.benchmarks) {
            table.rows.push_back(doc::cellsOf({{benchmark.id, Tone::Strong},
                                               {std::string(nameOf(benchmark.suite))},
                                               {benchmark.unit},
                                               {benchmark.title}}));
            if (arguments.verbose)
                table.rows.push_back(doc::cellsOf({{}, {}, {}, {benchmark.explanation, Tone::Faint}}));
        }
        printTable(output, table, 0);
        if (output.interactive() && !arguments.verbose)
            output.heading("The full suite includes the quick one. Add --verbose for explanations.",
                           Tone::Faint);
    }
    return session.supervisor().stopped() ? ExitStatus::Interrupted : ExitStatus::Done;
}

} // namespace clgauge::cli
