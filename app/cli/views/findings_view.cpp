#include "cli/views/findings_view.h"

#include "model/names.h"
#include "model/text.h"

#include <fmt/core.h>

#include <array>

namespace clgauge::cli {
namespace {

void printLog(Terminal& terminal, std::string_view log) {
    for (const std::string_view line : split(trimmed(log), '\n'))
        terminal.paragraph({std::string(line.substr(0, line.find_last_not_of('\r') + 1)), Style::Faint},
                           {"  | ", Style::Faint});
}

void printFinding(Terminal& terminal, const Finding& finding, Detail detail) {
    constexpr std::array styles{Style::Blue, Style::Warning, Style::Bad};
    const std::string lead = fmt::format("{}: ", nameOf(finding.severity));
    terminal.paragraph({finding.message}, {lead, styles.at(static_cast<std::size_t>(finding.severity))});
    if (!finding.advice.empty())
        terminal.paragraph({finding.advice}, {std::string(lead.size(), ' ')});
    if (detail == Detail::Verbose && !finding.details.empty())
        printLog(terminal, finding.details);
}

} // namespace

void printFindings(Terminal& terminal, std::span<const Finding> findings, Detail detail) {
    if (!findings.empty())
        terminal.gap();
    bool hidden = false;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        for (const Finding& finding : findings) {
            if (finding.severity == severity)
                printFinding(terminal, finding, detail);
            hidden = hidden || !finding.details.empty();
        }
    }
    if (hidden && detail == Detail::Brief)
        terminal.paragraph({"Add --verbose for the details.", Style::Faint});
}

void printDriverLogs(Terminal& terminal, const Run& run, Detail detail) {
    for (const Driver& driver : run.drivers) {
        if (detail == Detail::Brief || trimmed(driver.log).empty())
            continue;
        terminal.heading("Output of " + (driver.library.empty() ? "the driver" : driver.library));
        printLog(terminal, driver.log);
    }
}

void printFindings(Terminal& terminal, const Run& run, Detail detail) {
    printFindings(terminal, run.findings, detail);
    printDriverLogs(terminal, run, detail);
}

} // namespace clgauge::cli
