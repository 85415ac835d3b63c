#include "gui/machines/fleet_model.h"

#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "wording/run_wording.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace clgauge::gui {
namespace {

std::optional<Severity> alarmOf(Standing standing) {
    if (standing == Standing::Faulty)
        return Severity::Error;
    return standing == Standing::Slow ? std::optional(Severity::Warning) : std::nullopt;
}

/// The gravest first, then differing drivers, then the slowest in this row.
std::vector<std::size_t> memberOrder(const FleetGroup& group, const FleetRow* row) {
    std::vector<std::size_t> order(group.members.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    const auto rank = [&](std::size_t at) {
        const FleetMember& member = group.members[at];
        return std::tuple(member.standing, !member.oddDriver, row != nullptr ? row->figures[at].speed : 0.0);
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t left, std::size_t right) { return rank(left) < rank(right); });
    return order;
}

FleetLine memberLine(const Run& run, const FleetGroup& group, const FleetRow* row, std::size_t at) {
    const FleetMember& member = group.members[at];
    FleetLine line{.cells = {{toQt(member.title), alarmOf(member.standing)}},
                   .device = run.devices[member.device].id};
    if (row != nullptr) {
        const FleetFigure& figure = row->figures[at];
        const bool measured = figure.result && run.results[*figure.result].value;
        line.cells.push_back(
            {toQt(measured ? formatMeasured(run.results[*figure.result]) : formatStanding(figure.standing)),
             alarmOf(figure.standing)});
    }
    line.cells.push_back({toQt(member.driver) + (member.oddDriver ? " (differs)" : ""),
                          member.oddDriver ? std::optional(Severity::Warning) : std::nullopt});
    line.cells.push_back({toQt(member.remark), alarmOf(member.standing)});
    return line;
}

} // namespace

FleetTable fleetBenchmarks(const FleetGroup& group) {
    FleetTable table{{"Benchmark", "Median", "Range, or what stands out"}};
    for (const FleetRow& row : group.rows) {
        Standing gravest = Standing::Usual;
        for (const FleetFigure& figure : row.figures)
            gravest = std::min(gravest, figure.standing);
        const FleetCell spread{toQt(row.outliers.empty() ? row.range : row.outliers), alarmOf(gravest)};
        table.lines.push_back({{{toQt(row.title)}, {toQt(row.median)}, spread}});
    }
    return table;
}

FleetTable fleetMembers(const Run& run, const Fleet& fleet, const FleetGroup& group, const FleetRow* row,
                        const QString& search) {
    FleetTable table{{"Machine", "Driver", "Remark"}};
    if (row != nullptr)
        table.headings.insert(1, toQt(row->title));
    for (const std::size_t at : memberOrder(group, row))
        table.lines.push_back(memberLine(run, group, row, at));
    for (const std::size_t index : fleet.lost) {
        const Host& host = run.hosts[index];
        if (std::ranges::any_of(run.devices, [&](const Device& device) { return device.host == host.label; }))
            continue;
        std::vector<FleetCell> cells(static_cast<std::size_t>(table.headings.size()));
        cells.front() = {toQt(host.label), Severity::Error};
        cells.back() = {toQt(host.problem), Severity::Error};
        table.lines.push_back({cells});
    }
    std::erase_if(table.lines, [&](const FleetLine& line) {
        QString text;
        for (const FleetCell& cell : line.cells)
            text += cell.text + ' ';
        return !matchesSearch(text, search);
    });
    return table;
}

void FleetModel::setTable(FleetTable table) {
    if (table.headings == table_.headings && table.lines.size() == table_.lines.size()) {
        table_ = std::move(table);
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

int FleetModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.lines.size());
}

int FleetModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.headings.size());
}

QVariant FleetModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const FleetCell& cell = table_.lines.at(static_cast<std::size_t>(index.row()))
                                .cells.at(static_cast<std::size_t>(index.column()));
    if (role == Qt::DisplayRole)
        return cell.text;
    if (role == Qt::ToolTipRole)
        return plainTip(cell.text);
    if (role == Qt::ForegroundRole && cell.alarm)
        return severityColour(*cell.alarm);
    return {};
}

QVariant FleetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? table_.headings.value(section)
                                                                    : QVariant();
}

} // namespace clgauge::gui
