#include "gui/figures/figure_model.h"

#include "analysis/results/results_table.h"
#include "gui/style/glyphs.h"
#include "gui/style/plain_text.h"
#include "gui/style/theme.h"
#include "text/lists.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

bool holdsAll(const FigureRow& row, const QStringList& words) {
    if (words.empty())
        return true;
    std::string text = row.title + ' ' + row.key.benchmark + ' ' + row.group;
    for (const FigureCell& cell : row.cells)
        text += ' ' + cell.figure + ' ' + cell.note + ' ' + cell.verdict + ' ' + cell.marks;
    const QString all = toQt(text);
    return std::all_of(words.begin(), words.end(),
                       [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

} // namespace

void FigureModel::setTable(FigureTable table) {
    std::vector<ShownRow> shown;
    for (const auto& each : table.rows) {
        if (filter_.empty() && !shown.empty() && shown.back().row->group == each->group &&
            folded_.contains(each->group))
            ++shown.back().folded;
        else if (holdsAll(*each, filter_))
            shown.push_back({each.get()});
    }
    const auto sameCase = [](const ShownRow& left, const ShownRow& right) {
        return left.row->key == right.row->key;
    };
    const bool sameRows = !shown.empty() && table.columns == table_.columns &&
                          std::equal(shown.begin(), shown.end(), shown_.begin(), shown_.end(), sameCase);
    if (!sameRows)
        beginResetModel();
    table_ = std::move(table);
    shown_ = std::move(shown);
    if (!sameRows) {
        endResetModel();
        return;
    }
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
}

void FigureModel::setFilter(const QString& words) {
    filter_ = words.split(' ', Qt::SkipEmptyParts);
    setTable(table_);
}

void FigureModel::setFolded(const std::string& group, bool folded) {
    if (folded)
        folded_.insert(group);
    else
        folded_.erase(group);
    setTable(table_);
}

void FigureModel::reveal(const RowKey& key) {
    if (const auto* found = firstWhere(table_.rows, [&](const auto& each) { return each->key == key; }))
        setFolded((*found)->group, false);
}

bool FigureModel::leadsFold(int row) const {
    return filter_.empty() && !this->row(row).group.empty() && startsGroup(row) &&
           (foldedBehind(row) > 0 || (row + 1 < rowCount() && !startsGroup(row + 1)));
}

const FigureCell& FigureModel::cell(const QModelIndex& index) const {
    return row(index.row()).cells.at(static_cast<std::size_t>(index.column()));
}

int FigureModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

int FigureModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns);
}

QVariant FigureModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const FigureCell& shown = cell(index);
    if (role == Qt::DisplayRole)
        return toQt(shown.figure + (shown.verdict.empty() ? "" : ", " + shown.verdict) +
                    (shown.marks.empty() ? "" : " (" + shown.marks + ')'));
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(shown.detail);
    return role == Qt::ToolTipRole ? plainTip(toQt(shown.detail)) : QVariant();
}

QVariant FigureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Horizontal ? columnCount() : rowCount()))
        return {};
    if (orientation == Qt::Horizontal)
        return table_.heading(static_cast<std::size_t>(section), role);
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(row(section).explanation);
    if (role == Qt::ToolTipRole)
        return plainTip(toQt(row(section).title + '\n' + row(section).explanation));
    return role == Qt::DisplayRole ? toQt(row(section).title) : QVariant();
}

QModelIndexList FigureModel::match(const QModelIndex& start, int /*role*/, const QVariant& value, int hits,
                                   Qt::MatchFlags /*flags*/) const {
    QModelIndexList found;
    for (int step = 0; step < rowCount() && found.size() != hits; ++step) {
        const int at = (std::max(start.row(), 0) + step) % rowCount();
        if (toQt(row(at).title).startsWith(value.toString(), Qt::CaseInsensitive))
            found << index(at, start.column());
    }
    return found;
}

FigureTable figuresOf(const std::shared_ptr<const Run>& run) {
    const auto held = std::make_shared<std::pair<std::shared_ptr<const Run>, ResultsTable>>(
        run, run ? resultsTable(*run) : ResultsTable{});
    FigureTable table{.columns = held->second.columns.size(), .barKey = held->second.barKey};
    for (const FigureRow& row : held->second.rows)
        table.rows.emplace_back(held, &row);
    table.heading = [held](std::size_t index, int role) -> QVariant {
        const ResultColumn& column = held->second.columns.at(index);
        if (role == Qt::DecorationRole)
            return glyphIcon(Glyph::Dot, [colour = column.colour] { return seriesColour(colour); });
        if (role == Qt::ToolTipRole)
            return plainTip(toQt(column.title));
        return role == Qt::DisplayRole ? toQt(column.title) : QVariant();
    };
    return table;
}

} // namespace clgauge::gui
