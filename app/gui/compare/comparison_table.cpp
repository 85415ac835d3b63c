#include "gui/compare/comparison_table.h"

#include "gui/compare/column_header.h"
#include "gui/compare/comparison_cells.h"
#include "gui/style/cell_painting.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "report/sharing/shareable.h"

#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

class BenchmarkHeader final : public QHeaderView {
public:
    BenchmarkHeader(const ComparisonModel& rows, QWidget* parent)
        : QHeaderView(Qt::Vertical, parent), rows_(rows) {
        setSectionsClickable(true);
        setHighlightSections(true);
        setSectionResizeMode(Fixed);
        setMinimumSectionSize(1);
        setDefaultSectionSize(fontMetrics().height() + 9);
    }

    /// Takes what the devices can spare, but at least a quarter of the whole. The groups go first.
    int fit(int whole, int spare) {
        int title = 0;
        group_ = 0;
        for (int row = 0; row < rows_.rowCount(); ++row) {
            title =
                std::max(title, fontMetrics().horizontalAdvance(toQt(rows_.row(row).title)) + 2 * inset_ + 2);
            group_ = std::max(
                group_,
                QFontMetrics(fontOf(TextRole::Section)).horizontalAdvance(toQt(rows_.row(row).group)) +
                    2 * inset_);
        }
        group_ = group_ + title + 140 * rows_.columnCount() <= spare ? group_ : 0;
        setFixedWidth(std::min(group_ + title, std::max(spare, whole / 4)));
        return width();
    }

protected:
    void paintSection(QPainter* painter, const QRect& box, int row) const override {
        paintRowGround(*painter, box, selectionModel()->isRowSelected(row),
                       row > 0 && rows_.startsGroup(row));
        if (group_ > 0 && rows_.startsGroup(row))
            drawFitted(*painter, {inset_, box.top(), group_, box.height()}, toQt(rows_.row(row).group),
                       fontOf(TextRole::Section), colours().muted);
        drawFitted(*painter, box.adjusted(group_ + inset_, 0, -inset_, 0), toQt(rows_.row(row).title),
                   fontOf(TextRole::Body), colours().text, Qt::ElideMiddle);
    }

private:
    static constexpr int inset_ = 8;
    const ComparisonModel& rows_;
    int group_ = 0;
};

} // namespace

ComparisonTable::ComparisonTable(QWidget* parent)
    : QTableView(parent), cells_(new ComparisonCells(model_, this)) {
    setAccessibleName("Compared results");
    setHorizontalHeader(new ColumnHeader(this));
    setVerticalHeader(new BenchmarkHeader(model_, this));
    setModel(&model_);
    setItemDelegate(cells_);
    setStyleSheet("QTableCornerButton::section { background: transparent; border: none; }");
    setCornerButtonEnabled(false);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (selectedRow() != nullptr)
            selected_ = selectedRow()->key;
        emit rowSelected();
    });
    connect(this, &QTableView::activated, this, &ComparisonTable::showDetails);
}

void ComparisonTable::setComparison(std::shared_ptr<const Comparison> comparison, bool differencesOnly) {
    model_.setComparison(std::move(comparison), differencesOnly);
    cells_->measure();
    fitColumns();
    int current = 0;
    for (int row = 0; row < model_.rowCount(); ++row)
        current = model_.row(row).key == selected_ ? row : current;
    setCurrentIndex(model_.index(current, 0));
}

const ComparisonRow* ComparisonTable::selectedRow() const {
    return currentIndex().isValid() ? &model_.row(currentIndex().row()) : nullptr;
}

void ComparisonTable::resizeEvent(QResizeEvent* event) {
    fitColumns();
    QTableView::resizeEvent(event);
}

void ComparisonTable::fitColumns() {
    const int columns = model_.columnCount();
    if (columns == 0)
        return;
    // From the outer width, which the headers and the scroll bar leave as it is.
    const int room = width() - 12;
    constexpr int narrowestHeading = 180;
    const int narrowest = std::max(cells_->narrowestColumn(), narrowestHeading);
    const int titles = static_cast<BenchmarkHeader*>(verticalHeader())->fit(room, room - columns * narrowest);
    for (int column = 0; column < columns; ++column)
        setColumnWidth(column, std::max((room - titles) / columns, narrowest));
    updateGeometries();
}

void ComparisonTable::showDetails(const QModelIndex& index) {
    const ComparisonRow& row = model_.row(index.row());
    Notices notices{{Severity::Note, row.title, row.explanation}};
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QModelIndex shown = index.siblingAtColumn(column);
        const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        notices.push_back(
            {model_.cell(shown).flags.empty() && model_.cell(shown).marks.empty() ? Severity::Note
                                                                                  : Severity::Warning,
             (title + ": " + shown.data().toString()).toStdString(), model_.cell(shown).detail});
        if (const Result* result = model_.cell(shown).result; result != nullptr && !result->reason.empty())
            notices.back().shareable = {notices.back().sentence,
                                        ShareableWords().of(result->reason, quotingIn(result->status))};
    }
    showNotices(this, "Details", notices);
}

} // namespace clgauge::gui
