#include "model/names.h"
#include "report/sections/run_sections.h"
#include "rules/result_selection.h"

#include <algorithm>

namespace clgauge::doc {
namespace {

std::vector<Table> sheetTables(const Sheet& sheet) {
    std::vector<Table> tables;
    for (const SheetGroup& group : sheet) {
        Table& table = tables.emplace_back(Table{.title = group.title});
        for (const SheetRow& row : group.rows) {
            Cell value = valueCell(row);
            for (const SheetRow& child : row.children) {
                value.text.push_back({.text = '\n' + child.title, .tip = child.explanation});
                value.text.push_back({child.value, Tone::Faint});
            }
            table.rows.push_back(
                {Cell{words(row.title), row.key.empty() ? row.explanation : row.key + '\n' + row.explanation},
                 std::move(value)});
        }
    }
    return tables;
}

Table claimsTable(const Device& device) {
    Table table{
        .title = "Claimed against observed",
        .head = {plainCell("Claim"), plainCell("Claimed"), plainCell("Observed"), plainCell("Verdict")}};
    for (const Claim& claim : device.claims)
        table.rows.push_back({plainCell(claim.title), plainCell(claim.claimed), plainCell(claim.observed),
                              plainCell(std::string(nameOf(claim.agreement)),
                                        claim.agreement == Agreement::Broken ? Tone::Bad : Tone::Plain)});
    return table;
}

} // namespace

Section devicePart(const Run& run, const Device& device, Medium medium) {
    Section section{.title = {deviceTag(run, device)},
                    .folded = medium == Medium::Forum,
                    .blocks = {Tables{sheetTables(deviceOverview(run, device))}}};
    section.addTable(claimsTable(device));
    if (medium == Medium::Screen) {
        Section properties{.title = words("Every property"), .folded = true};
        for (Table& table : sheetTables(deviceSheet(run, device)))
            properties.addTable(std::move(table));
        section.add(std::move(properties));
    }
    return section;
}

Cell valueCell(const SheetRow& row) {
    return {.text = {{row.value, row.failed ? Tone::Bad : Tone::Plain},
                     {row.exact == row.value ? "" : row.exact, Tone::Faint},
                     {row.warning, Tone::Bad}}};
}

Section devicesSection(const Run& run, Medium medium) {
    const std::vector<const Device*> measured = measuredDevices(run);
    Section section{words("Devices"), "devices"};
    for (const Device* device : measured)
        section.add(devicePart(run, *device, medium));
    for (const Device& device : run.devices) {
        if (measured.empty()) {
            section.add(devicePart(run, device, medium));
        } else if (medium == Medium::Screen && std::count(measured.begin(), measured.end(), &device) == 0) {
            Section other = devicePart(run, device, medium);
            other.title.insert(other.title.begin(), Span{"Not measured:"});
            other.folded = true;
            section.add(std::move(other));
        }
    }
    return section;
}

} // namespace clgauge::doc
