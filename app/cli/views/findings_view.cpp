#include "cli/views/findings_view.h"

#include "analysis/fleet.h"
#include "cli/views/fleet_view.h"
#include "model/names.h"
#include "model/text.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <set>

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
    terminal.paragraph(
        {finding.message},
        {lead, styles.at(static_cast<std::size_t>(knownOr(finding.severity, Severity::Warning)))});
    if (!finding.advice.empty())
        terminal.paragraph({finding.advice}, {std::string(lead.size(), ' ')});
    if (detail == Detail::Verbose && !finding.details.empty())
        printLog(terminal, finding.details);
}

/// What is wrong with one machine is often wrong with all, so each kind is spelt out for the first few only.
void printBriefly(Terminal& terminal, const std::vector<const Finding*>& findings) {
    constexpr std::size_t mostHosts = 3;
    std::map<std::string, std::set<std::string>> shown;
    std::map<std::string, std::set<std::string>> omitted;
    for (const Finding* finding : findings) {
        std::set<std::string>& hosts = shown[finding->kind];
        if (!finding->host.empty() && hosts.size() < mostHosts)
            hosts.insert(finding->host);
        if (finding->host.empty() || hosts.contains(finding->host))
            printFinding(terminal, *finding, Detail::Brief);
        else
            omitted[finding->kind].insert(finding->host);
    }
    for (const auto& [kind, hosts] : omitted)
        printFinding(terminal,
                     {.severity = findings.front()->severity,
                      .message = fmt::format("Also {}: {}. --verbose shows each.", kind,
                                             formatSome({hosts.begin(), hosts.end()}, 12))},
                     Detail::Brief);
}

} // namespace

void printFindings(Terminal& terminal, std::span<const Finding> findings, Detail detail) {
    if (!findings.empty())
        terminal.gap();
    bool hidden = false;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        std::vector<const Finding*> brief;
        for (const Finding& finding : findings) {
            if (knownOr(finding.severity, Severity::Warning) != severity)
                continue;
            if (detail == Detail::Verbose)
                printFinding(terminal, finding, detail);
            else
                brief.push_back(&finding);
            hidden = hidden || !finding.details.empty();
        }
        printBriefly(terminal, brief);
    }
    if (hidden && detail == Detail::Brief)
        terminal.paragraph({"Add --verbose for the details.", Style::Faint});
}

void printDriverLogs(Terminal& terminal, const Run& run, Detail detail) {
    for (const Driver& driver : run.drivers) {
        if (detail == Detail::Brief || trimmed(driver.log).empty())
            continue;
        terminal.heading("Output of " + (driver.library.empty() ? "the driver" : driver.library) +
                         whereClause(run, driver.host));
        printLog(terminal, driver.log);
    }
}

void printFindings(Terminal& terminal, const Run& run, Detail detail) {
    printFindings(terminal, run.findings, detail);
    printDriverLogs(terminal, run, detail);
}

} // namespace clgauge::cli
