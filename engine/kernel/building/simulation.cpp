#include "kernel/building/simulation.h"

#include "text/strings.h"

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

void addDetail(OclgrindReport& report, std::string_view line) {
    Diagnostic& diagnostic = report.diagnostic;
    report.aboutKernel = report.aboutKernel || line.starts_with("Kernel:");
    if (const std::size_t at = line.find("Global("); at != std::string_view::npos && report.item.empty())
        report.item = line.substr(at + 6, line.find(')', at) - at - 5);
    if (!line.starts_with("At line "))
        return;
    // "At line 3 (column 12) of k.cl:"
    const std::size_t number = numberFollowing(line, "At line ");
    const std::size_t of = line.find(") of ");
    const std::string file(of < line.size() ? line.substr(of + 5, line.rfind(':') - of - 5) : "");
    if (diagnostic.line == 0)
        diagnostic = {file, number, numberFollowing(line, "(column "), Severity::Error, diagnostic.message};
    else if (number != diagnostic.line || file != diagnostic.file)
        diagnostic.message += fmt::format(", with {}:{}", file, number);
}

} // namespace

std::vector<Diagnostic> parseOclgrindLog(std::string_view log) {
    std::vector<OclgrindReport> reports;
    for (const std::string_view line : split(log, '\n')) {
        if (line.starts_with('\t') && !reports.empty())
            addDetail(reports.back(), trimmed(line));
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
