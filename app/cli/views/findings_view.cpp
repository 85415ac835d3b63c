#include "cli/views/findings_view.h"

#include "analysis/fleet/fleet.h"
#include "cli/views/fleet_view.h"
#include "model/names.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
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

/// Its details are what ssh or a launcher printed, which often is all that tells the cause.
bool isAboutLogin(const Finding& finding) {
    return !finding.host.empty() && finding.driver.empty() && finding.device.empty();
}

std::string_view lastWordsOf(std::string_view details) {
    constexpr std::size_t mostLines = 4;
    const std::vector<std::string_view> lines = split(trimmed(details), '\n');
    const std::string_view first = lines[lines.size() - std::min(lines.size(), mostLines)];
    return {first.data(), lines.back().data() + lines.back().size()};
}

/// What of the details a view shows.
std::string_view detailsShown(const Finding& finding, Detail detail) {
    if (detail == Detail::Verbose)
        return finding.details;
    return isAboutLogin(finding) ? lastWordsOf(finding.details) : std::string_view();
}

void printFinding(Terminal& terminal, const Finding& finding, Detail detail) {
    constexpr std::array styles{Style::Blue, Style::Warning, Style::Bad};
    const std::string lead = fmt::format("{}: ", nameOf(finding.severity));
    terminal.paragraph(
        {finding.message},
        {lead, styles.at(static_cast<std::size_t>(knownOr(finding.severity, Severity::Warning)))});
    if (!finding.advice.empty())
        terminal.paragraph({finding.advice}, {std::string(lead.size(), ' ')});
    if (const std::string_view shown = detailsShown(finding, detail); !shown.empty())
        printLog(terminal, shown);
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
            hidden = hidden || detailsShown(finding, detail).size() < trimmed(finding.details).size();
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
