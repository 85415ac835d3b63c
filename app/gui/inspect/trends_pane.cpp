#include "gui/inspect/trends_pane.h"

#include "analysis/sheets/trend_chart.h"
#include "gui/inspect/sparkline.h"
#include "gui/plots/chart_view.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/placeholder.h"
#include "text/figures.h"

#include <QHeaderView>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTableView>

#include <algorithm>

namespace clgauge::gui {

class TrendModel final : public QAbstractTableModel {
public:
    enum Column { Title, Latest, Course, Count };

    using QAbstractTableModel::QAbstractTableModel;

    void setTrends(DeviceTrends trends, std::size_t seriesIndex) {
        beginResetModel();
        all_ = std::move(trends);
        colour_ = seriesIndex;
        endResetModel();
    }

    const DeviceTrends& all() const { return all_; }
    const Trend& trendAt(int row) const { return all_.trends.at(static_cast<std::size_t>(row)); }
    std::size_t colour() const { return colour_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(all_.trends.size());
    }

    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Count; }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (!cell.isValid())
            return {};
        const Trend& trend = trendAt(cell.row());
        if (role == Qt::ToolTipRole)
            return plainTip(toQt(trend.benchmark.title + '\n' + trend.benchmark.explanation));
        if (cell.column() != Latest)
            return role == Qt::DisplayRole && cell.column() == Title ? toQt(trend.benchmark.title)
                                                                     : QVariant();
        const TrendPoint* latest = trend.latest();
        if (role == Qt::DisplayRole)
            return toQt(latest != nullptr ? formatFigure(latest->figure.value, trend.benchmark.unit)
                                          : remarkOn(trend.points.back()));
        return role == Qt::ForegroundRole && latest == nullptr ? colours().muted : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return QStringList{"Figure", "Latest", "Trend"}.value(section);
    }

private:
    DeviceTrends all_;
    std::size_t colour_ = 0;
};

namespace {

class CourseDelegate final : public QStyledItemDelegate {
public:
    explicit CourseDelegate(TrendModel* model) : QStyledItemDelegate(model), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        Sparkline(model_->all(), model_->trendAt(index.row()))
            .paint(*painter, option.rect.adjusted(6, 6, -8, -6), seriesColour(model_->colour()));
    }

private:
    const TrendModel* model_;
};

} // namespace

TrendsPane::TrendsPane()
    : model_(new TrendModel(this)), placeholder_(new Placeholder), table_(new QTableView),
      chart_(new ChartView) {
    placeholder_->say("Nothing has been measured yet",
                      "Each run of this device adds a point to the trend of each of its figures.");
    table_->setModel(model_);
    showAsRows(table_, "Figures", 12);
    table_->setItemDelegateForColumn(TrendModel::Course, new CourseDelegate(model_));
    QHeaderView* head = table_->horizontalHeader();
    head->setStretchLastSection(false);
    head->setSectionResizeMode(TrendModel::Title, QHeaderView::Stretch);
    head->setSectionResizeMode(TrendModel::Latest, QHeaderView::ResizeToContents);
    head->resizeSection(TrendModel::Course, 76);
    table_->setMinimumWidth(320);
    addWidget(placeholder_);
    addWidget(splitterOf(Qt::Horizontal, {{cardOf(columnOf({table_}, 0, {5, 1, 5, 3})), 450},
                                          {cardOf(columnOf({chart_}, 0, {8, 8, 8, 8})), 550}}));
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TrendsPane::showChart);
}

void TrendsPane::setTrends(DeviceTrends trends, std::size_t colour) {
    if (trends == model_->all() && colour == model_->colour())
        return;
    model_->setTrends(std::move(trends), colour);
    setCurrentIndex(model_->all().trends.empty() ? 0 : 1);
    select(selected_);
}

void TrendsPane::select(const std::string& benchmark) {
    const Trend* trend = model_->all().find(benchmark);
    table_->setCurrentIndex(
        model_->index(trend != nullptr ? static_cast<int>(trend - model_->all().trends.data()) : 0, 0));
}

void TrendsPane::showChart() {
    const QModelIndex current = table_->currentIndex();
    if (!current.isValid())
        return;
    const Trend& trend = model_->trendAt(current.row());
    selected_ = trend.benchmark.id;
    chart_->setChart(trendChart(model_->all(), trend, model_->colour()));
}

} // namespace clgauge::gui
