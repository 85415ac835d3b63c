#include "report/html_report.h"

#include "analysis/device_sheet.h"
#include "analysis/format.h"
#include "analysis/result_selection.h"
#include "embedded/report_css.h"
#include "model/text.h"
#include "report/html_sections.h"
#include "report/svg_chart.h"

#include <array>

namespace clgauge {
namespace {

struct Section {
    std::string_view title;
    Markup (*body)(const Run&);
};

constexpr std::array sections{
    Section{"Conclusions", conclusionsSection}, Section{"Findings", findingsSection},
    Section{"Results", resultsSection},         Section{"Benchmarks", benchmarksSection},
    Section{"Devices", devicesSection},         Section{"Method", methodSection},
};

} // namespace

Markup deviceTag(const Run& run, const Device& device) {
    return Markup::of(R"(<span class="dot {}"></span>{})", colourClass(indexOf(run, device)),
                      deviceTitle(run, device));
}

std::string toHtml(const Run& run) {
    std::vector<std::string> names;
    Markup devices;
    for (const Device* device : measuredDevices(run)) {
        names.push_back(deviceTitle(run, *device));
        devices.add("<li><b>{}</b> <small>{}, {}</small></li>", deviceTag(run, *device),
                    deviceSummary(*device), platformOf(run, *device).name);
    }
    Markup links;
    Markup body;
    for (const Section& section : sections) {
        const Markup contents = section.body(run);
        if (contents.empty())
            continue;
        links.add(R"(<a href="#{}">{}</a>)", lowerCase(section.title), section.title);
        body.add("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", lowerCase(section.title), section.title,
                 contents);
    }
    return Markup::of(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>clgauge: {}</title>
<style>
{}{}</style>
</head>
<body>
<header><p class="byline">clgauge {} · {}</p><h1>OpenCL report</h1><ul>{}</ul><nav>{}</nav></header>
<main>
{}</main>
</body>
</html>
)",
                      names.empty() ? "OpenCL devices" : formatList(names),
                      Markup::trusted(embedded::report_css), colourRules(), run.environment.version,
                      run.environment.started, devices, links, body)
        .text();
}

} // namespace clgauge
