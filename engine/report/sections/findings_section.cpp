#include "report/sections/findings_section.h"

#include "analysis/fleet/fleet.h"
#include "analysis/verdicts/run_findings.h"
#include "model/names.h"
#include "report/sections/tags.h"
#include "text/strings.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <set>

namespace clgauge::doc {
namespace {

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

std::string detailsFor(const Finding& finding, Medium medium) {
    if (medium != Medium::Terminal)
        return logFor(finding.details, medium);
    return std::string(isAboutLogin(finding) ? lastWordsOf(finding.details) : "");
}

/// The findings of one kind. What is wrong with one machine is often wrong with all.
struct FindingKind {
    std::size_t shown = 0;
    std::size_t omitted = 0;
    std::set<std::string> shownHosts;
    std::set<std::string> omittedHosts;

    /// Counts it in, and tells whether it is among the first few, which are spelt out.
    bool admit(const Finding& finding, Medium medium) {
        constexpr std::size_t mostOnAPage = 10;
        constexpr std::size_t mostHosts = 3;
        const bool admitted = isTerminal(medium)
                                  ? medium == Medium::VerboseTerminal || finding.host.empty() ||
                                        shownHosts.size() < mostHosts || shownHosts.contains(finding.host)
                                  : shown < mostOnAPage;
        ++(admitted ? shown : omitted);
        if (!finding.host.empty())
            (admitted ? shownHosts : omittedHosts).insert(finding.host);
        return admitted;
    }
};

Text findingByline(Severity severity, const std::string& kind, Medium medium) {
    if (!isTerminal(medium))
        return words(fmt::format("{} · {}", nameOf(severity), kind));
    return words(fmt::format("{}:", nameOf(severity)),
                 severity == Severity::Note ? Tone::Code : toneOf(knownOr(severity, Severity::Warning)));
}

} // namespace

std::vector<Card> findingCards(std::span<const Finding> findings, Medium medium) {
    std::vector<Card> cards;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        std::map<std::string, FindingKind> kinds;
        for (const Finding& finding : findings) {
            if (knownOr(finding.severity, Severity::Warning) == severity &&
                kinds[finding.kind].admit(finding, medium))
                cards.push_back({.severity = severity,
                                 .byline = findingByline(finding.severity, finding.kind, medium),
                                 .answer = finding.message,
                                 .remark = finding.advice,
                                 .log = detailsFor(finding, medium)});
        }
        for (const auto& [name, kind] : kinds) {
            if (kind.omitted == 0)
                continue;
            const Text byline = findingByline(severity, name, medium);
            if (isTerminal(medium))
                cards.push_back(
                    {severity, byline,
                     fmt::format("Also {}: {}. --verbose shows each.", name,
                                 formatSome({kind.omittedHosts.begin(), kind.omittedHosts.end()}, 12))});
            else
                cards.push_back({severity, byline, fmt::format("{} more of this kind.", kind.omitted),
                                 "The run file has them all."});
        }
    }
    return cards;
}

Section findingsSection(std::span<const Finding> findings, Medium medium) {
    Section section{isTerminal(medium) ? Text() : words("Findings"), "findings"};
    section.addBlock(Cards{findingCards(findings, medium)});
    const auto hasMore = [&](const Finding& finding) {
        return detailsFor(finding, medium).size() < trimmed(finding.details).size();
    };
    if (medium == Medium::Terminal && std::ranges::any_of(findings, hasMore))
        section.addText("Add --verbose for the details.", Tone::Faint);
    return section;
}

Section findingsBesideRun(std::span<const Finding> findings, Medium medium) {
    std::vector<Finding> shown(findings.begin(), findings.end());
    if (medium != Medium::VerboseTerminal)
        std::erase_if(shown,
                      [](const Finding& one) { return isAboutEmptyPlatform(one) || !one.claim.empty(); });
    return findingsSection(shown, medium);
}

Section findingsAndLogs(const Run& run, Medium medium, std::size_t known) {
    const std::span<const Finding> findings = std::span(run.findings).subspan(known);
    Section section = run.plan ? findingsBesideRun(findings, medium) : findingsSection(findings, medium);
    for (const Driver& driver : run.drivers) {
        if (medium == Medium::VerboseTerminal && !trimmed(driver.log).empty())
            section.add(
                {.title = words("Output of " + (driver.library.empty() ? "the driver" : driver.library) +
                                whereClause(run, driver.host)),
                 .blocks = {Code{driver.log}}});
    }
    return section;
}

} // namespace clgauge::doc
