#include "analysis/device_sheet.h"
#include "analysis/format.h"
#include "analysis/result_selection.h"
#include "model/names.h"
#include "model/text.h"
#include "report/html_sections.h"

#include <algorithm>

namespace clgauge {
namespace {

Markup rowOf(const SheetRow& row) {
    Markup value = Markup::of(R"(<span class="{}">{}</span>)", row.failed ? "bad" : "value", row.value);
    if (!row.exact.empty() && row.exact != row.value)
        value.add(" <small>{}</small>", row.exact);
    if (!row.warning.empty())
        value.add(R"( <span class="bad">{}</span>)", row.warning);
    for (const SheetRow& child : row.children)
        value.add(R"(<br><span title="{}">{} <small>{}</small></span>)", child.explanation, child.title,
                  child.value);
    return Markup::of("<tr><th title=\"{}\">{}</th><td>{}</td></tr>\n",
                      row.key.empty() ? row.explanation : row.key + '\n' + row.explanation, row.title, value);
}

Markup sheetOf(const Sheet& sheet) {
    Markup html;
    for (const SheetGroup& group : sheet) {
        Markup rows;
        for (const SheetRow& row : group.rows)
            rows.add("{}", rowOf(row));
        html.add("<div><h4>{}</h4><table class=\"facts\">{}</table></div>\n", group.title, rows);
    }
    return html;
}

Markup claimsOf(const Device& device) {
    Markup rows;
    for (const Claim& claim : device.claims)
        rows.add("<tr><th>{}</th><td>{}</td><td>{}</td><td class=\"{}\">{}</td></tr>\n", claim.title,
                 claim.claimed, claim.observed, claim.agreement == Agreement::Broken ? "bad" : "value",
                 nameOf(claim.agreement));
    if (rows.empty())
        return rows;
    return Markup::of(R"(<h4>Claimed against observed</h4><table class="facts"><tr><td></td><th>Claimed</th>)"
                      "<th>Observed</th><td></td></tr>{}</table>\n",
                      rows);
}

void addFact(Markup& rows, std::string_view name, const std::string& value) {
    if (!value.empty())
        rows.add("<tr><th>{}</th><td>{}</td></tr>\n", name, value);
}

Markup environmentOf(const Run& run) {
    Markup rows;
    addFact(rows, "clgauge", run.environment.version);
    addFact(rows, "Started", run.environment.started);
    if (run.plan)
        addFact(rows, "Measuring took",
                formatDuration(
                    std::min<std::chrono::milliseconds>(run.environment.elapsed, std::chrono::years(1))));
    addFact(rows, "System", run.environment.system);
    addFact(rows, "Processor", run.environment.processor);
    addFact(rows, "OpenCL loader", run.environment.loader);
    for (const Driver& driver : run.drivers) {
        rows.add("<tr><th>Driver</th><td>{} <small>{}</small> <span class=\"bad\">{}</span>",
                 driver.library.empty() ? "The system's OpenCL" : driver.library, driver.origin,
                 driver.problem);
        if (!trimmed(driver.log).empty())
            rows.add("<details><summary>What it printed</summary><pre>{}</pre></details>", driver.log);
        rows.add("</td></tr>\n");
    }
    for (const Platform& platform : run.platforms)
        addFact(rows, platform.name, platform.problem);
    return Markup::of("<h3>Environment</h3><table class=\"facts\">{}</table>\n", rows);
}

} // namespace

Markup devicesSection(const Run& run) {
    const std::vector<const Device*> measured = measuredDevices(run);
    Markup html;
    Markup others;
    for (const Device& device : run.devices) {
        const Markup sheets = Markup::of(
            "<div class=\"columns\">{}</div>{}<details><summary>Every property</summary>{}</details>",
            sheetOf(deviceOverview(run, device)), claimsOf(device), sheetOf(deviceSheet(run, device)));
        if (measured.empty() || std::count(measured.begin(), measured.end(), &device) > 0)
            html.add("<section><h3>{}</h3>{}</section>\n", deviceTag(run, device), sheets);
        else
            others.add("<details><summary>Not measured: {}</summary>{}</details>\n", deviceTag(run, device),
                       sheets);
    }
    return html.add("{}", others);
}

Markup methodSection(const Run& run) {
    if (!run.plan)
        return environmentOf(run);
    return Markup::of(R"(<ul>
<li>Outputs are poisoned before a kernel runs and checked afterwards. A wrong result gives no figure.</li>
<li>Times come from the device's profiling events, checked against the host's clock. A figure timed by the host
says so.</li>
<li>A figure is the median of its samples, taken after warming up. Its interval holds the true median with 95%
confidence; with fewer than six samples it spans them all.</li>
<li>A queue mode's gain rests on elapsed time. In the queue studies, each batch is also timed on one in-order
queue right beside it, and the gain is the median of those ratios.</li>
<li>Rates are decimal: 1 GB/s is 10<sup>9</sup> bytes a second. Sizes are binary: 1 KiB is 1024 bytes.</li>
</ul>
<h3>To repeat this run</h3><pre>{}</pre>
{})",
                      commandFor(run, *run.plan), environmentOf(run));
}

} // namespace clgauge
