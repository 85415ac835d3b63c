#include "manual.h"
#include "model/version.h"
#include "text/strings.h"
#include "worker/benchmarks/catalogue.h"

#include <fmt/core.h>

namespace clgauge::manual {
namespace {

/// The zero-width \& keeps a leading dot or quote from being read as a request.
std::string roff(const std::string& text) {
    return "\\&" + escaped(text, "\\-", "\\");
}

std::string heading(const std::string& name, const std::string& summary) {
    return fmt::format(".\\\" -*- coding: UTF-8 -*-\n.TH {0} 1 \"\" \"clgauge {1}\" \"clgauge manual\"\n"
                       ".SH NAME\n{0} \\- {2}\n",
                       name, version(), summary);
}

std::string usageOf(const cli::OptionEntry& option) {
    std::string usage;
    for (const std::string& name : option.names)
        usage += (usage.empty() ? "\\fB" : ", \\fB") + roff(name) + "\\fR";
    if (!option.value.empty())
        usage += (usage.empty() ? "\\fI" : " \\fI") + roff(option.value) + "\\fR";
    return usage;
}

std::string benchmarkSection() {
    std::string section = ".SH BENCHMARKS\n";
    for (const Definition& definition : catalogue()) {
        const Benchmark& benchmark = definition.benchmark;
        section += fmt::format(".TP\n\\fB{}\\fR ({})\n{}\n", roff(benchmark.id), roff(benchmark.unit),
                               roff(benchmark.explanation));
    }
    return section;
}

constexpr const char* overviewText = R"(.SH SYNOPSIS
.B clgauge
.I COMMAND
.RI [ OPTION ]...
.br
.B clgauge
.BR \-\-help " | " \-\-version
.SH DESCRIPTION
.B clgauge
lists the OpenCL devices of a machine, shows what each can do, measures how fast it really is,
and tells you which queue mode and local size to use.
It checks every result and every timer, and keeps going when a driver crashes or hangs.
.PP
Results go to standard output; progress, findings and errors go to standard error.
.SH COMMANDS
)";

constexpr const char* overviewEnding = R"(.SH EXIT STATUS
.TP
.B 0
Done. Skipped cases, and a broken driver beside working ones, count as done.
.TP
.B 1
A case went wrong, or a comparison failed.
.TP
.B 2
Bad usage, or a file that cannot be read or written.
.TP
.B 3
No usable device.
.TP
.B 4
A limit on speed can be neither passed nor failed.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.BR OCL_ICD_VENDORS ", " OCL_ICD_FILENAMES
On Linux, which drivers are listed.
.TP
.B CLGAUGE_HISTORY
The folder that keeps every run, instead of
.IR \(ti/.local/share/clgauge/history .
.TP
.B NO_COLOR
Turns colour off.
.SH EXAMPLES
.EX
clgauge run \-o report.html
clgauge run \-\-benchmark kernel.stencil \-\-local\-size sweep
.EE
.SH SEE ALSO
.BR clgauge\-gui (1),
.BR clgauge\-worker (1)
.PP
The whole manual is in
.I share/doc/clgauge
under the installation's prefix.
)";

} // namespace

std::string overviewPage(const Commands& commands) {
    std::string page = heading("clgauge", "inspect and benchmark OpenCL devices") + overviewText;
    for (const cli::CommandEntry& command : commands)
        page +=
            fmt::format(".TP\n.B {0}\n{1}. See\n.BR clgauge\\-{0} (1).\n", command.name, roff(command.help));
    return page + overviewEnding;
}

std::string commandPage(const cli::CommandEntry& command) {
    std::string synopsis = fmt::format("\\fBclgauge {}\\fR [\\fIOPTION\\fR]...", command.name);
    std::string options;
    for (const cli::OptionEntry& option : command.options) {
        const std::string usage = usageOf(option);
        if (option.required || option.names.empty())
            synopsis +=
                (option.required ? " " + usage : " [" + usage + "]") + (option.repeatable ? "..." : "");
        options += fmt::format(".TP\n{}\n{}.{}\n", usage, roff(option.help),
                               option.repeatable ? " Can be given more than once." : "");
    }
    return fmt::format(
        "{}.SH SYNOPSIS\n{}\n.SH OPTIONS\n{}{}.SH SEE ALSO\n.BR clgauge (1)\n",
        heading("clgauge-" + command.name, lowerCase(command.help.substr(0, 1)) + command.help.substr(1)),
        synopsis, options, command.name == "run" ? benchmarkSection() : "");
}

} // namespace clgauge::manual
