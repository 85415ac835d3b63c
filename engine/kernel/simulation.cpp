#include "kernel/simulation.h"

#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::size_t numberFollowing(std::string_view line, std::string_view lead) {
    const std::size_t at = line.find(lead);
    if (at == std::string_view::npos)
        return 0;
    line.remove_prefix(at + lead.size());
    return parseCount(line.substr(0, line.find_first_not_of("0123456789"))).value_or(0);
}

// A heading, and indented lines about it.
struct OclgrindReport {
    Diagnostic diagnostic;
    std::string item;
    bool aboutKernel = false;
};

void addDetail(OclgrindReport& report, std::string_view line, const ExpandedSource& source) {
    Diagnostic& diagnostic = report.diagnostic;
    report.aboutKernel = report.aboutKernel || line.starts_with("Kernel:");
    if (const std::size_t at = line.find("Global("); at != std::string_view::npos && report.item.empty())
        report.item = line.substr(at + 6, line.find(')', at) - at - 5);
    if (!line.starts_with("At line "))
        return;
    const SourceSpan origin = originOf(source, numberFollowing(line, "At line "));
    if (diagnostic.line == 0)
        diagnostic = {origin.file, origin.fileLine, numberFollowing(line, "(column "), Severity::Error,
                      diagnostic.message};
    else if (origin.fileLine != diagnostic.line || origin.file != diagnostic.file)
        diagnostic.message += fmt::format(", with {}:{}", origin.file, origin.fileLine);
}

} // namespace

std::vector<Diagnostic> parseOclgrindLog(std::string_view log, const ExpandedSource& source) {
    std::vector<OclgrindReport> reports;
    for (const std::string_view line : split(log, '\n')) {
        if (line.starts_with('\t') && !reports.empty())
            addDetail(reports.back(), trimmed(line), source);
        else if (!trimmed(line).empty())
            reports.push_back({{.message = std::string(trimmed(line.substr(0, line.find(" address 0x"))))}});
    }
    // What has no kernel was printed by the kernel itself.
    std::erase_if(reports, [](const OclgrindReport& report) { return !report.aboutKernel; });

    std::vector<Diagnostic> findings;
    for (auto report = reports.begin(); report != reports.end(); ++report) {
        const auto alike = [&](const OclgrindReport& other) {
            return other.diagnostic == report->diagnostic;
        };
        if (std::any_of(reports.begin(), report, alike))
            continue;
        std::string& message = findings.emplace_back(report->diagnostic).message;
        if (const std::size_t at = message.find(" at ");
            at != std::string::npos && message.find(" memory") > at)
            message.replace(at, 4, " in ");
        if (!report->item.empty())
            message += fmt::format(", by work-item {}{}", report->item,
                                   std::any_of(report + 1, reports.end(), alike) ? " and others" : "");
    }
    return findings;
}

} // namespace clgauge
