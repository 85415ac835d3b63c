#include "gui/plots/chart_view.h"

#include "gui/plots/chart_plot.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <QLabel>
#include <QPainter>

namespace clgauge::gui {
namespace {

constexpr int buttonInset = 4;

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), plot_(new ChartPlot(this)),
      captionHint_(glyphBadge(Glyph::Info, [] { return colours().muted; })),
      caption_(paragraph({}, TextRole::Muted)) {
    addPlotActions(
        plot_, [this] { return picture(); }, [this] { plot_->resetZoom(); });
    menu_ = plotMenuButton(plot_);
    for (QWidget* child : std::initializer_list<QWidget*>{menu_, captionHint_, caption_})
        child->setParent(this);
    caption_->setFont(smallFont());
}

void ChartView::setChart(Chart chart) {
    caption_->setText(toQt(chart.caption));
    captionHint_->setToolTip(plainTip(toQt(chart.caption)));
    plot_->setAccessibleName(toQt(chart.title));
    plot_->setAccessibleDescription(toQt(chart.caption));
    plot_->setChart(std::move(chart));
    arrange();
}

const Chart& ChartView::chart() const {
    return plot_->chart();
}

Picture ChartView::picture() const {
    const QSize plot = plot_->size().expandedTo({640, 360});
    const QString caption = caption_->text();
    const QRect below =
        QFontMetrics(smallFont())
            .boundingRect(QRect(buttonInset, plot.height() + buttonInset, plot.width() - 2 * buttonInset, 0),
                          Qt::TextWordWrap, caption);
    const QSize whole(plot.width(), below.bottom() + 2 * buttonInset);
    return {toQt(chart().title), whole, [=, this](QPaintDevice& device) {
                QPainter painter(&device);
                painter.fillRect(QRect({}, whole), colours().surface);
                plot_->paint(painter, plot);
                painter.setFont(smallFont());
                painter.setPen(colours().muted);
                painter.drawText(QRect(below.topLeft(), QPoint(plot.width() - buttonInset, whole.height())),
                                 Qt::TextWordWrap, caption);
            }};
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartView::arrange() {
    // Where the caption would squeeze the plot, it becomes a tooltip.
    constexpr int lowestPlot = 200;
    const int needed = caption_->text().isEmpty()
                           ? 0
                           : caption_->heightForWidth(width() - 2 * buttonInset) + 2 * buttonInset;
    const int below = height() - needed >= lowestPlot || chart().empty() ? needed : 0;
    plot_->setGeometry(0, 0, width(), height() - below);
    caption_->setGeometry(buttonInset, height() - below, width() - 2 * buttonInset, below);
    menu_->resize(menu_->sizeHint());
    menu_->move(width() - menu_->width(), 0);
    captionHint_->move(menu_->x() - captionHint_->width() - 2,
                       (menu_->height() - captionHint_->height()) / 2);
    captionHint_->setVisible(below < needed);
}

} // namespace clgauge::gui
