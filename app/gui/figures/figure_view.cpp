#include "gui/figures/figure_view.h"

#include "gui/figures/figure_cells.h"
#include "gui/style/cell_painting.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "report/sharing/shareable.h"

#include <QHeaderView>
#include <QPainter>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyleOptionHeader>

#include <QApplication>
#include <QKeyEvent>
#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

/// Shortens long names itself: under a style sheet Qt would cut them off.
class DeviceHeader final : public QHeaderView {
public:
    explicit DeviceHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
        setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        setSectionResizeMode(Fixed);
    }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override {
        constexpr int dotAndPadding = 40;
        QHeaderView::initStyleOptionForIndex(option, column);
        option->text =
            fontMetrics().elidedText(option->text, Qt::ElideMiddle, sectionSize(column) - dotAndPadding);
    }
};

class BenchmarkHeader final : public QHeaderView {
public:
    BenchmarkHeader(const FigureModel& rows, std::function<void(int)> toggle, QWidget* parent)
        : QHeaderView(Qt::Vertical, parent), rows_(rows), toggle_(std::move(toggle)) {
        setSectionsClickable(true);
        setHighlightSections(true);
        setSectionResizeMode(Fixed);
        setMinimumSectionSize(1);
        setDefaultSectionSize(fontMetrics().height() + 9);
    }

    /// Takes what the devices can spare, but at least a quarter of the whole. The groups' names go first.
    int fit(int whole, int spare) {
        int title = 0;
        group_ = 0;
        handle_ = 0;
        for (int row = 0; row < rows_.rowCount(); ++row) {
            handle_ = rows_.row(row).group.empty() ? handle_ : infoWidth_;
            title = std::max(title,
                             fontMetrics().horizontalAdvance(toQt(rows_.row(row).title) + moreBehind(row)) +
                                 2 * inset_ + infoWidth_ + 2);
            group_ = std::max(
                group_,
                QFontMetrics(fontOf(TextRole::Section)).horizontalAdvance(toQt(rows_.row(row).group)) +
                    inset_);
        }
        group_ = handle_ +
                 (handle_ > 0 && handle_ + group_ + title + 140 * rows_.columnCount() <= spare ? group_ : 0);
        setFixedWidth(std::min(group_ + title, std::max(spare, whole / 4)));
        return width();
    }

protected:
    void paintSection(QPainter* painter, const QRect& box, int row) const override {
        paintRowGround(*painter, box, selectionModel()->isRowSelected(row),
                       row > 0 && rows_.startsGroup(row));
        // The topmost row in view names its group too.
        if (group_ > handle_ && (rows_.startsGroup(row) || box.top() == 0))
            drawFitted(*painter, {handle_ + 2, box.top(), group_ - handle_, box.height()},
                       toQt(rows_.row(row).group), fontOf(TextRole::Section), colours().muted);
        if (rows_.leadsFold(row))
            drawGlyph(*painter, rows_.foldedBehind(row) > 0 ? Glyph::Right : Glyph::Down,
                      QRect(2, box.top(), handle_, box.height()), colours().muted, 14);
        const QRect words = box.adjusted(group_ + inset_, 0, -inset_ - infoWidth_, 0);
        const QString title = toQt(rows_.row(row).title);
        drawFitted(*painter, words, title, fontOf(TextRole::Body), colours().text, Qt::ElideMiddle);
        drawFitted(*painter, words.adjusted(fontMetrics().horizontalAdvance(title) + inset_, 0, 0, 0),
                   moreBehind(row), smallFont(), colours().accent);
        drawGlyph(*painter, Glyph::Info, box.adjusted(box.width() - inset_ - infoWidth_, 0, -inset_, 0),
                  translucent(colours().muted, 0.6F), 12);
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (!toggles(*event))
            QHeaderView::mousePressEvent(event);
    }

    void mouseDoubleClickEvent(QMouseEvent* event) override {
        if (!toggles(*event))
            QHeaderView::mouseDoubleClickEvent(event);
    }

private:
    QString moreBehind(int row) const {
        return rows_.foldedBehind(row) > 0 ? QString("   +%1 more").arg(rows_.foldedBehind(row)) : QString();
    }

    bool toggles(const QMouseEvent& event) const {
        const int row = logicalIndexAt(event.pos());
        const bool hit = event.button() == Qt::LeftButton && row >= 0 && rows_.leadsFold(row) &&
                         (event.pos().x() < group_ || rows_.foldedBehind(row) > 0);
        if (hit)
            toggle_(row);
        return hit;
    }

    static constexpr int inset_ = 8;
    static constexpr int infoWidth_ = 20;
    const FigureModel& rows_;
    std::function<void(int)> toggle_;
    int handle_ = 0;
    int group_ = 0; ///< With its handle.
};

} // namespace

FigureView::FigureView(const QString& name) : cells_(new FigureCells(model_, this)) {
    setAccessibleName(name);
    setHorizontalHeader(new DeviceHeader(this));
    setVerticalHeader(new BenchmarkHeader(
        model_, [this](int row) { toggleFold(row); }, this));
    setModel(&model_);
    setItemDelegate(cells_);
    setStyleSheet("QTableCornerButton::section { background: transparent; border: none; }");
    setCornerButtonEnabled(false);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (selectedRow() != nullptr)
            selected_ = selectedRow()->key;
        if (!filling_)
            emit rowSelected();
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, verticalHeader()->viewport(),
            qOverload<>(&QWidget::update));
    connect(this, &QTableView::activated, this,
            [this](const QModelIndex& index) { showDetails(index.row()); });
    connect(verticalHeader(), &QHeaderView::sectionDoubleClicked, this, &FigureView::showDetails);
}

void FigureView::setTable(FigureTable table) {
    rearrange([&] { model_.setTable(std::move(table)); });
}

void FigureView::setFilter(const QString& words) {
    rearrange([&] { model_.setFilter(words); });
}

void FigureView::select(const RowKey& key) {
    rearrange([&] {
        model_.reveal(key);
        setCurrentIndex({});
        selected_ = key;
    });
}

void FigureView::selectAFigure() {
    const auto hasFigure = [](const FigureRow& row) {
        return std::ranges::any_of(row.cells, &FigureCell::measured);
    };
    for (int row = 0; row < model_.rowCount() && !hasFigure(*selectedRow()); ++row) {
        if (hasFigure(model_.row(row)))
            select(RowKey(model_.row(row).key));
    }
}

void FigureView::toggleFold(int row) {
    while (!model_.startsGroup(row))
        --row;
    if (!model_.leadsFold(row))
        return;
    const FigureRow& first = model_.row(row);
    const bool folds = model_.foldedBehind(row) == 0;
    if (folds && selectedRow() != nullptr && selectedRow()->group == first.group)
        setCurrentIndex(model_.index(row, currentIndex().column()));
    const int position = verticalScrollBar()->value();
    rearrange([&] { model_.setFolded(first.group, folds); });
    verticalScrollBar()->setValue(position);
    emit folded();
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    // Within a title that is being typed, a space is a part of it.
    const bool typing = typed_.isValid() && typed_.elapsed() < QApplication::keyboardInputInterval();
    if (event->key() == Qt::Key_Space && currentIndex().isValid() && !typing) {
        toggleFold(currentIndex().row());
        return;
    }
    if (!event->text().isEmpty())
        typed_.start();
    QTableView::keyPressEvent(event);
}

void FigureView::rearrange(const std::function<void()>& change) {
    const QScopedValueRollback guard(filling_, true);
    change();
    cells_->measure();
    fitColumns();
    int current = 0;
    for (int row = 0; row < model_.rowCount(); ++row)
        current = model_.row(row).key == selected_ ? row : current;
    if (selectedRow() == nullptr)
        setCurrentIndex(model_.index(current, 0));
}

const FigureRow* FigureView::selectedRow() const {
    return currentIndex().isValid() ? &model_.row(currentIndex().row()) : nullptr;
}

int FigureView::wholeHeight() const {
    return horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
           (horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0);
}

void FigureView::resizeEvent(QResizeEvent* event) {
    fitColumns();
    QTableView::resizeEvent(event);
    if (event->size().height() < event->oldSize().height())
        scrollTo(currentIndex());
}

void FigureView::fitColumns() {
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

void FigureView::showDetails(int row) {
    Notices notices{{Severity::Note, model_.row(row).title, model_.row(row).explanation}};
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QModelIndex index = model_.index(row, column);
        const FigureCell& cell = model_.cell(index);
        if (cell.figure.empty())
            continue;
        const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const Severity remarked =
            cell.flags.empty() && cell.marks.empty() ? Severity::Note : Severity::Warning;
        Notice& notice =
            notices.emplace_back(Notice{cell.failed() ? Severity::Error : remarked,
                                        (title + ": " + index.data().toString()).toStdString(), cell.detail});
        if (cell.result != nullptr && !(cell.measured() && cell.result->reason.empty()))
            notice.shareable = {notice.sentence,
                                ShareableWords().of(cell.detail, quotingIn(cell.result->status))};
    }
    showNotices(this, "Details", notices);
}

} // namespace clgauge::gui
