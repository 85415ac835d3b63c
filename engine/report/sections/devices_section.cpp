#include "report/sections/devices_section.h"

#include "analysis/sheets/claim_tally.h"
#include "analysis/sheets/device_features.h"
#include "model/names.h"
#include "report/sections/tags.h"
#include "rules/result_selection.h"
#include "text/figures.h"

#include <algorithm>
#include <array>

namespace clgauge::doc {
namespace {

/// A terminal has no tips and no small print, so each of those gets a row.
void addSheetLines(Table& table, const SheetRow& row, const std::string& indent, Medium medium) {
    const bool verbose = medium == Medium::VerboseTerminal;
    const bool exact = !row.exact.empty() && row.exact != row.value && (!row.severalFlags || verbose);
    table.rows.push_back(
        cellsOf({{indent + row.title},
                 {row.value + (exact ? " (" + row.exact + ')' : ""), row.failed ? Tone::Bad : Tone::Plain}}));
    if (!row.source.empty())
        table.rows.back().back().text.push_back({'(' + row.source + ')', Tone::Faint});
    addFact(table, "", row.warning, Tone::Warning);
    if (verbose && !(row.key.empty() && row.explanation.empty())) {
        const bool named = !row.key.empty() && row.key != row.title;
        table.rows.push_back(
            cellsOf({{named ? indent + "  " + row.key : "", Tone::Faint}, {row.explanation, Tone::Faint}}));
    }
    for (const SheetRow& child : row.children)
        addSheetLines(table, child, indent + "  ", medium);
}

Row sheetRow(const SheetRow& row) {
    Cell value = valueCell(row);
    for (const SheetRow& child : row.children) {
        value.text.push_back({.text = '\n' + child.title, .tip = child.explanation});
        value.text.push_back({child.value, Tone::Faint});
    }
    return {Cell{words(row.title), row.key.empty() ? row.explanation : row.key + '\n' + row.explanation},
            std::move(value)};
}

Tone agreementTone(Agreement agreement, Medium medium) {
    // In the order of Agreement.
    constexpr std::array tones{Tone::Good, Tone::Bad, Tone::Warning, Tone::Faint, Tone::Faint};
    const Tone tone = tones.at(static_cast<std::size_t>(knownOr(agreement, Agreement::Unknown)));
    return isTerminal(medium) || tone == Tone::Bad || tone == Tone::Warning ? tone : Tone::Plain;
}

Table claimsTable(const std::vector<Claim>& claims, Medium medium) {
    Table table{.head = headOf({"Claim", "Claimed", "Observed", "Verdict"})};
    for (const Claim& claim : claims)
        table.rows.push_back(
            cellsOf({{claim.title},
                     {claim.claimed},
                     {claim.observed},
                     {std::string(nameOf(claim.agreement)), agreementTone(claim.agreement, medium)}}));
    return table;
}

} // namespace

Tables sheetTables(const Sheet& sheet, Medium medium) {
    Tables all;
    for (const SheetGroup& group : sheet) {
        Table& table = all.tables.emplace_back(Table{.title = group.title});
        for (const SheetRow& row : group.rows) {
            if (isTerminal(medium))
                addSheetLines(table, row, "", medium);
            else
                table.rows.push_back(sheetRow(row));
        }
    }
    return all;
}

Table featuresTable(const Run& run, const Device& device, const DeviceTrends& trends, Medium medium) {
    Table table{.title = "Claimed, observed and measured", .head = headOf({"", "Claimed", "Observed"})};
    table.head.push_back(plainCell(measuredHeading(run, trends)));
    for (const FeatureRow& row : deviceFeatures(run, device, trends)) {
        Row cells =
            cellsOf({{row.title},
                     {row.claimed},
                     {row.observed, agreementTone(row.agreement.value_or(Agreement::Unknown), medium)},
                     {row.measured, Tone::Strong}});
        cells[2].tip = row.evidence;
        std::string small = row.share ? formatPercent(*row.share) + " of peak" : "";
        small += (small.empty() || row.remark.empty() ? "" : ", ") + row.remark;
        if (row.measured.empty() && small.empty())
            small = isTerminal(medium) ? "not measured" : "not in this run";
        cells[3].text.push_back(
            {row.measured.empty() || small.empty() ? small : '(' + small + ')', Tone::Faint});
        table.rows.push_back(std::move(cells));
    }
    return table;
}

void addClaims(Section& section, const Device& device, Medium medium) {
    if (device.claims.empty())
        return;
    section.addText(claimTally(device.claims));
    section.addTable(claimsTable(surprisesFirst(device.claims), medium));
}

void addSurprises(Section& section, const Device& device, Medium medium) {
    std::vector<Claim> surprises = surprisesFirst(device.claims);
    std::erase_if(surprises, [](const Claim& claim) { return !isSurprise(claim); });
    if (!device.claims.empty())
        section.addText(claimTally(device.claims));
    section.addTable(claimsTable(surprises, medium));
}

Section devicePart(const Run& run, const Device& device, Medium medium) {
    Section section{.title = {deviceTag(run, device)}, .folded = medium == Medium::Forum};
    section.addTable(featuresTable(run, device, deviceTrends(run, device), medium));
    // A mere listing is there to tell of the drivers, and a run of its figures.
    if (run.plan || medium == Medium::Screen)
        addSurprises(section, device, medium);
    else
        addClaims(section, device, medium);
    section.addBlock(sheetTables(deviceOverview(run, device), medium));
    if (medium == Medium::Screen) {
        Section claims{.title = words("Every claim"), .folded = true};
        claims.addTable(claimsTable(device.claims, medium));
        section.add(std::move(claims));
        Section properties{.title = words("Every property"), .folded = true};
        Tables sheet = sheetTables(deviceSheet(run, device), medium);
        for (Table& table : sheet.tables)
            properties.addTable(std::move(table));
        section.add(std::move(properties));
    }
    return section;
}

Cell valueCell(const SheetRow& row) {
    return {.text = {{row.value, row.failed ? Tone::Bad : Tone::Plain},
                     {row.exact == row.value ? "" : row.exact, Tone::Faint},
                     {row.source.empty() ? "" : '(' + row.source + ')', Tone::Faint},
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
