#include "gui/recording/time_table_view.h"

#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/spreadsheet_text.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

#include <algorithm>
#include <numeric>
#include <utility>

namespace clgauge::gui {
namespace {

/// Puts a row's share as a bar to the left of its figure.
class ShareCells final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyleOptionViewItem unfocused = option;
        unfocused.state.setFlag(QStyle::State_HasFocus, false);
        QStyledItemDelegate::paint(painter, unfocused, index);
        const QVariant share = index.data(TimeTableModel::ShareRole);
        if (!share.isValid())
            return;
        QRectF bar(option.rect.left() + 14, option.rect.center().y() - 3, barWidth - 18, 8);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colours().track);
        painter->drawRoundedRect(bar, 2, 2);
        bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
        painter->setBrush(seriesColour(0));
        painter->drawRoundedRect(bar, 2, 2);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool hasBar = index.data(TimeTableModel::ShareRole).isValid();
        return QStyledItemDelegate::sizeHint(option, index) + QSize(hasBar ? barWidth : 4, 0);
    }

private:
    static constexpr int barWidth = 84;
};

} // namespace

TimeTableView::TimeTableView(const QString& name)
    : table_(new QTableView), caption_(paragraph({}, TextRole::Small)) {
    sorted_.setSourceModel(&model_);
    sorted_.setSortRole(TimeTableModel::OrderRole);
    table_->setModel(&sorted_);
    table_->setItemDelegate(new ShareCells(table_));
    showAsRows(table_, name, 10);
    table_->setSortingEnabled(true);
    table_->horizontalHeader()->setResizeContentsPrecision(50);
    table_->horizontalHeader()->setProperty("look", "tight");
    table_->setMinimumHeight(60);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    table_->addAction("Copy the table", QKeySequence::Copy, this, [this] { copyText(asText()); })
        ->setShortcutContext(Qt::WidgetShortcut);
    caption_->setContentsMargins(8, 2, 8, 4);
    setLayout(columnOf({{table_, 1}, caption_}, 2));
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &TimeTableView::selectionChanged);
}

void TimeTableView::display(TimeTable table) {
    const QSignalBlocker quiet(this);
    showText(caption_, toQt(table.caption));
    caption_->setAlignment(table.rows.empty() ? Qt::AlignCenter : Qt::AlignLeft);
    table_->setVisible(!table.rows.empty());
    table_->horizontalHeader()->setStretchLastSection(!table.columns.empty() &&
                                                      !table.columns.back().numeric);
    table_->sortByColumn(-1, Qt::DescendingOrder);
    for (int column = 0; column < model_.columnCount(); ++column)
        table_->showColumn(column);
    model_.setTable(std::move(table));
    table_->ensurePolished();
    table_->resizeColumnsToContents();
    constexpr int widest = 260;
    widths_.clear();
    for (int column = 0; column < model_.columnCount(); ++column)
        widths_.push_back(std::min(table_->columnWidth(column), widest));
    fitColumns();
    table_->selectRow(0);
}

void TimeTableView::resizeEvent(QResizeEvent* /*event*/) {
    fitColumns();
}

void TimeTableView::fitColumns() {
    int needed = std::reduce(widths_.begin(), widths_.end());
    for (std::size_t column = widths_.size(); column-- > 0;) {
        const bool hidden = needed > width() && model_.table().columns.at(column).minor;
        needed -= hidden ? widths_[column] : 0;
        table_->setColumnHidden(static_cast<int>(column), hidden);
        table_->setColumnWidth(static_cast<int>(column), widths_[column]);
    }
}

const TimeRow* TimeTableView::selected() const {
    const QModelIndex index = sorted_.mapToSource(table_->selectionModel()->selectedRows().value(0));
    return index.isValid() ? &model_.table().rows.at(static_cast<std::size_t>(index.row())) : nullptr;
}

void TimeTableView::addRowAction(QAction* action) {
    table_->insertAction(table_->actions().front(), action);
    connect(table_, &QTableView::activated, action, &QAction::trigger);
}

QString TimeTableView::asText() const {
    std::string text;
    for (int row = -1; row < sorted_.rowCount(); ++row) {
        std::vector<std::string> cells;
        for (int column = 0; column < sorted_.columnCount(); ++column) {
            const QVariant cell =
                row < 0 ? sorted_.headerData(column, Qt::Horizontal) : sorted_.index(row, column).data();
            cells.push_back(cell.toString().toStdString());
        }
        text += tabbedLine(cells);
    }
    return QString::fromStdString(text);
}

} // namespace clgauge::gui
