#include "cli/commands/commands.h"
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
        Table table{.columns = std::vector(4, Align::Left)};
        table.rows.push_back({{"ID", Style::Faint},
                              {"Suite", Style::Faint},
                              {"Unit", Style::Faint},
                              {"Measures", Style::Faint}});
        for (const Benchmark& benchmark : run.benchmarks) {
            table.rows.push_back({{benchmark.id, Style::Strong},
                                  {std::string(nameOf(benchmark.suite))},
                                  {benchmark.unit},
                                  {benchmark.title}});
            if (arguments.verbose)
                table.rows.push_back({{}, {}, {}, {benchmark.explanation, Style::Faint}});
        }
        table.print(output);
        if (output.interactive() && !arguments.verbose)
            output.heading("The full suite includes the quick one. Add --verbose for explanations.",
                           Style::Faint);
    }
    return session.supervisor().stopped() ? ExitStatus::Interrupted : ExitStatus::Done;
}

} // namespace clgauge::cli
