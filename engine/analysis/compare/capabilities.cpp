#include "analysis/compare/capabilities.h"

#include "model/names.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge {
namespace {

constexpr std::string_view lacking = "–";
constexpr std::string_view unversioned = "yes";
constexpr std::string_view untried = "not tried";

/// Finds the item, or else inserts it behind the one before, so that every sheet keeps its order.
template <class Item, class Matches>
Item& findOrInsert(std::vector<Item>& items, std::size_t& next, const Matches& matches) {
    auto found = next < items.size() && matches(items[next])
                     ? items.begin() + static_cast<std::ptrdiff_t>(next)
                     : std::ranges::find_if(items, matches);
    if (found == items.end())
        found = items.emplace(items.begin() + static_cast<std::ptrdiff_t>(next));
    next = static_cast<std::size_t>(found - items.begin()) + 1;
    return *found;
}

void mergeRows(std::vector<CapabilityRow>& merged, const std::vector<SheetRow>& rows, std::size_t column,
               const std::vector<SheetRow>& blank) {
    std::size_t next = 0;
    for (const SheetRow& row : rows) {
        CapabilityRow& shared = findOrInsert(merged, next, [&](const CapabilityRow& other) {
            return other.key == row.key && other.title == row.title;
        });
        if (shared.cells.empty())
            shared = {row.key, row.title, row.explanation, blank};
        shared.cells[column] = {.value = row.value.empty() ? std::string(unversioned) : row.value,
                                .exact = row.exact,
                                .warning = row.warning,
                                .failed = row.failed};
        mergeRows(shared.children, row.children, column, blank);
    }
}

SheetGroup triedClaims(const Device& device) {
    SheetGroup group{"Claims that were tried", {}};
    for (const Claim& claim : device.claims)
        group.rows.push_back({.key = claim.id,
                              .title = claim.title,
                              .value = std::string(nameOf(claim.agreement)),
                              .failed = claim.agreement == Agreement::Broken});
    return group;
}

void markDifferences(CapabilityRow& row, bool member) {
    std::vector<const SheetRow*> known;
    const bool someLack = std::ranges::count(row.cells, lacking, &SheetRow::value) > 0;
    for (const SheetRow& cell : row.cells) {
        // Before OpenCL 3.0 an extension has no version, which does not make it another extension.
        if (cell.value != untried && !(member && !someLack && cell.value == unversioned))
            known.push_back(&cell);
    }
    row.differs = std::ranges::any_of(known, [&](const SheetRow* cell) {
        return cell->value != known.front()->value || cell->exact != known.front()->exact;
    });
    // Figures that differ must not look alike for being rounded.
    if (row.differs && std::ranges::all_of(known, [&](const SheetRow* cell) {
            return cell->value == known.front()->value;
        })) {
        for (SheetRow& cell : row.cells)
            cell.value += cell.exact.empty() ? "" : " (" + cell.exact + ')';
    }
    for (CapabilityRow& child : row.children) {
        markDifferences(child, true);
        row.differs = row.differs || child.differs;
    }
}

void keepDifferences(std::vector<CapabilityRow>& rows) {
    std::erase_if(rows, [](const CapabilityRow& row) { return !row.differs; });
    for (CapabilityRow& row : rows)
        keepDifferences(row.children);
}

void keepMatches(std::vector<CapabilityRow>& rows, const std::string& above,
                 const std::vector<std::string_view>& words) {
    std::vector<CapabilityRow> kept;
    for (CapabilityRow& row : rows) {
        std::string text = above + '\n' + row.title + '\n' + row.key + '\n' + row.explanation;
        for (const SheetRow& cell : row.cells)
            text += '\n' + cell.value;
        text = lowerCase(text);
        const bool found = std::ranges::all_of(
            words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
        if (!found)
            keepMatches(row.children, row.title, words);
        if (found || !row.children.empty())
            kept.push_back(std::move(row));
    }
    rows = std::move(kept);
}

} // namespace

Capabilities capabilitiesOf(const Comparison& comparison) {
    const std::vector<SheetRow> blank(comparison.columns.size(), {.value = std::string(lacking)});
    const std::vector<SheetRow> blankClaims(comparison.columns.size(), {.value = std::string(untried)});
    Capabilities capabilities;
    CapabilityGroup claims;
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        const Device& device = *comparison.columns[column].device;
        std::size_t next = 0;
        for (const SheetGroup& group : deviceSheet(*comparison.columns[column].run, device)) {
            CapabilityGroup& shared = findOrInsert(
                capabilities, next, [&](const CapabilityGroup& other) { return other.title == group.title; });
            shared.title = group.title;
            mergeRows(shared.rows, group.rows, column, blank);
        }
        const SheetGroup tried = triedClaims(device);
        claims.title = tried.title;
        mergeRows(claims.rows, tried.rows, column, blankClaims);
    }
    if (!claims.rows.empty())
        capabilities.push_back(std::move(claims));
    for (CapabilityGroup& group : capabilities) {
        for (CapabilityRow& row : group.rows)
            markDifferences(row, false);
    }
    return capabilities;
}

Capabilities differencesOnly(Capabilities capabilities) {
    for (CapabilityGroup& group : capabilities)
        keepDifferences(group.rows);
    std::erase_if(capabilities, [](const CapabilityGroup& group) { return group.rows.empty(); });
    return capabilities;
}

Capabilities filtered(Capabilities capabilities, std::string_view search) {
    const std::string lower = lowerCase(trimmed(search));
    for (CapabilityGroup& group : capabilities)
        keepMatches(group.rows, {}, split(lower, ' '));
    std::erase_if(capabilities, [](const CapabilityGroup& group) { return group.rows.empty(); });
    return capabilities;
}

std::string membersOf(const CapabilityRow& list, std::size_t column) {
    std::string members;
    for (const CapabilityRow& member : list.children) {
        const std::string& value = member.cells.at(column).value;
        if (value != lacking)
            members +=
                (members.empty() ? "" : ", ") + member.title + (value == unversioned ? "" : ' ' + value);
    }
    return members.empty() ? std::string(lacking) : members;
}

} // namespace clgauge
