#include "gui/results/results_view.h"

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
#include <QStyledItemDelegate>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int padding = 8;
constexpr int infoWidth = 20;

int figureWidth() {
    return QFontMetrics(fontOf(TextRole::Strong)).horizontalAdvance("88.8 GFLOP/s") + 4;
}

int spreadWidth() {
    return QFontMetrics(smallFont()).horizontalAdvance("±8.8%") + padding;
}

class ResultDelegate final : public QStyledItemDelegate {
public:
    ResultDelegate(const ResultsModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    /// All cells share these widths: bars compare only if their tracks are equally long.
    void measureTexts() {
        figure_ = figureWidth();
        note_ = 0;
        const QFontMetrics figures(fontOf(TextRole::Strong));
        const QFontMetrics notes(smallFont());
        for (int row = 0; row < model_.rowCount(); ++row) {
            for (const ResultCell& cell : model_.row(row).cells) {
                if (cell.status != Status::Ok)
                    continue;
                figure_ = std::max(figure_, figures.horizontalAdvance(toQt(cell.figure)) + 4);
                note_ = std::max(note_, notes.horizontalAdvance(toQt(cell.note)) + 2);
            }
        }
    }

    /// Of a column that shows each figure and its spread whole.
    int narrowestColumn() const { return figure_ + spreadWidth() + 7 * padding; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        paintCellGround(*painter, option, index.row() > 0 && model_.startsGroup(index.row()));
        const QRect box = option.rect.adjusted(padding, 0, -padding, 0);
        const QString text = index.data().toString();
        if (const ResultCell* cell = model_.cell(index)) {
            paintCell(*painter, box, *cell, index.column());
        } else if (index.column() == ResultsModel::titleColumn) {
            drawFitted(*painter, box.adjusted(0, 0, -infoWidth, 0), text, option.font, colours().text,
                       Qt::ElideMiddle);
            drawGlyph(*painter, Glyph::Info, box.adjusted(box.width() - infoWidth, 0, 0, 0),
                      translucent(colours().muted, 0.6F), 12);
        } else if (model_.startsGroup(index.row()) || option.rect.top() == 0) {
            // The topmost row in view names its group too.
            drawFitted(*painter, box.adjusted(0, 0, padding, 0), text, fontOf(TextRole::Section),
                       colours().muted);
        }
        painter->restore();
    }

private:
    void paintCell(QPainter& painter, QRect box, const ResultCell& cell, int column) const {
        if (cell.status && cell.status != Status::Ok) {
            const QString word = toQt(cell.figure);
            const bool wrong = wentWrong(*cell.status);
            const QFont font = fontOf(wrong ? TextRole::Strong : TextRole::Body);
            drawFitted(painter, takeLeft(box, QFontMetrics(font).horizontalAdvance(word) + padding), word,
                       font, wrong ? colours().error : colours().muted);
            drawFitted(painter, box, toQt(cell.note), smallFont(), colours().muted);
            return;
        }
        const int spare = box.width() - figure_ - spreadWidth() - 2 * padding;
        const int barWidth = std::clamp(spare - note_, std::min(std::max(spare * 2 / 5, 24), 320), 320);
        drawShareBar(painter, takeLeft(box, barWidth), cell.bar, seriesColour(model_.deviceIn(column)));
        if (!cell.status)
            return;
        takeLeft(box, padding + 2);
        drawFitted(painter, takeLeft(box, figure_), toQt(cell.figure), fontOf(TextRole::Strong),
                   colours().text);
        takeLeft(box, padding - 2);
        drawFitted(painter, takeLeft(box, spreadWidth()), toQt(cell.spread), smallFont(), colours().muted);
        // A stump of a word says nothing; the tooltip has all of it.
        if (box.width() >= std::min(note_, spreadWidth() - padding))
            drawFitted(painter, box, toQt(cell.note), smallFont(), colours().muted);
    }

    const ResultsModel& model_;
    int figure_ = 0;
    int note_ = 0;
};

} // namespace

ResultsView::ResultsView(QWidget* parent) : QTableView(parent) {
    setAccessibleName("Results");
    setModel(&model_);
    setItemDelegate(new ResultDelegate(model_, this));
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (!filling_)
            emit rowSelected();
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTableView::activated, this, &ResultsView::showDetails);
}

void ResultsView::setTable(ResultsTable table) {
    const QScopedValueRollback guard(filling_, true);
    const RowKey key = selectedRow() != nullptr ? selectedRow()->key : RowKey{};
    model_.setTable(std::move(table));
    static_cast<ResultDelegate*>(itemDelegate())->measureTexts();
    fitColumns();
    if (selectedRow() == nullptr)
        setCurrentIndex(model_.index(std::max(model_.rowOf(key), 0), ResultsModel::titleColumn));
}

const ResultRow* ResultsView::selectedRow() const {
    return currentIndex().isValid() ? &model_.row(currentIndex().row()) : nullptr;
}

int ResultsView::wholeHeight() const {
    return horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
           (horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0);
}

void ResultsView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
    if (event->size().height() < event->oldSize().height())
        scrollTo(currentIndex());
}

void ResultsView::fitColumns() {
    const int devices = model_.columnCount() - ResultsModel::firstDeviceColumn;
    int group = 0;
    int title = fontMetrics().horizontalAdvance("Benchmark");
    for (int row = 0; row < model_.rowCount(); ++row) {
        group = std::max(
            group, QFontMetrics(fontOf(TextRole::Section)).horizontalAdvance(toQt(model_.row(row).group)));
        title = std::max(title, fontMetrics().horizontalAdvance(toQt(model_.row(row).title)));
    }
    const int room = viewport()->width();
    const int narrowest = static_cast<ResultDelegate*>(itemDelegate())->narrowestColumn();
    title = std::min(title + 2 * padding + infoWidth + 4, std::max(room - devices * narrowest, room / 4));
    // The groups are the first thing to go where room is short.
    group = room - title - group >= devices * (narrowest + 110) ? group + 2 * padding : 0;
    setColumnHidden(ResultsModel::groupColumn, group == 0);
    setColumnWidth(ResultsModel::groupColumn, group);
    setColumnWidth(ResultsModel::titleColumn, title);
    for (int device = 0; device < devices; ++device)
        setColumnWidth(ResultsModel::firstDeviceColumn + device,
                       std::max((room - group - title) / devices, narrowest));
}

void ResultsView::showDetails(const QModelIndex& index) {
    const ResultRow& row = model_.row(index.row());
    Notices notices{{Severity::Note, row.title, row.explanation}};
    for (int column = ResultsModel::firstDeviceColumn; column < model_.columnCount(); ++column) {
        const ResultCell& cell = *model_.cell(index.siblingAtColumn(column));
        const std::string device =
            model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().toStdString();
        if (!cell.status)
            continue;
        Notice& notice =
            notices.emplace_back(Notice{wentWrong(*cell.status) ? Severity::Error : Severity::Note,
                                        device + ": " + cell.figure, cell.detail});
        if (cell.status != Status::Ok)
            notice.shareable = {notice.sentence, ShareableWords().of(cell.detail, quotingIn(*cell.status))};
    }
    showNotices(this, "Details", notices);
}

} // namespace clgauge::gui
