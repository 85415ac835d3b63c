#include "gui/results/summary_parts.h"

#include "analysis/health/device_verdicts.h"
#include "gui/figures/tile_painting.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "rules/device_colours.h"
#include "wording/run_wording.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

class CardGrid final : public QWidget {
public:
    CardGrid(std::vector<QWidget*> cards, int narrowest, int most)
        : cards_(std::move(cards)), grid_(new QGridLayout(this)), narrowest_(narrowest), most_(most) {
        grid_->setContentsMargins({});
        grid_->setSpacing(gutter);
        for (QWidget* card : cards_)
            card->setSizePolicy(QSizePolicy::Ignored, card->sizePolicy().verticalPolicy());
        arrange(most_);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        int columns = most_;
        while (columns > 1 && columns * (narrowest_ + gutter) - gutter > width())
            columns /= 2;
        if (columns != columns_)
            arrange(columns);
    }

private:
    void arrange(int columns) {
        columns_ = columns;
        int place = 0;
        for (QWidget* card : cards_) {
            grid_->removeWidget(card);
            grid_->addWidget(card, place / columns, place % columns);
            ++place;
        }
        for (int column = 0; column < most_; ++column)
            grid_->setColumnStretch(column, column < columns ? 1 : 0);
    }

    std::vector<QWidget*> cards_;
    QGridLayout* grid_;
    int narrowest_;
    int most_;
    int columns_ = 0;
};

/// A band in the colour of what it says.
class TintedBand final : public QWidget {
public:
    TintedBand(QLayout* contents, ColourSource tint) : tint_(std::move(tint)) { setLayout(contents); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(translucent(tint_(), 0.45F));
        painter.setBrush(translucent(tint_(), 0.12F));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    }

private:
    ColourSource tint_;
};

class PaintedButton final : public QAbstractButton {
public:
    using Painting = std::function<void(QPainter&, const QRect&)>;

    PaintedButton(const QString& name, int height, bool framed, Painting painting)
        : framed_(framed), painting_(std::move(painting)) {
        setAccessibleName(name);
        setFixedHeight(height);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (framed_ || hasFocus()) {
            const double pen = hasFocus() ? 2 : 1;
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(hasFocus() || underMouse() ? colours().accent : colours().line, pen));
            painter.setBrush(colours().surface);
            painter.drawRoundedRect(QRectF(rect()).adjusted(pen / 2, pen / 2, -pen / 2, -pen / 2), 8, 8);
        }
        painting_(painter, rect());
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

private:
    bool framed_;
    Painting painting_;
};

QLabel* raisedParagraph(const std::string& text) {
    QLabel* label = paragraph(toQt(text), TextRole::Strong);
    QFont font = fontOf(TextRole::Strong);
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 1.12);
    label->setFont(font);
    return label;
}

QWidget* verdictBand(const DeviceVerdict& verdict, bool withEvidence) {
    const Health standing = verdict.standing;
    const ColourSource tint = [standing] {
        return standing == Health::Healthy   ? colours().good
               : standing == Health::Unknown ? colours().muted
                                             : severityColour(severityOf(standing));
    };
    const Glyph glyph = standing == Health::Healthy   ? Glyph::Check
                        : standing == Health::Unknown ? Glyph::Info
                                                      : Glyph::Alert;
    QBoxLayout* line =
        rowOf({glyphBadge(glyph, tint, 20), {raisedParagraph(verdict.message), 1}}, 10, {13, 9, 8, 9});
    if (withEvidence && !verdict.evidence.empty()) {
        QPushButton* link = styledButton("Evidence", "link");
        const Notice notice{.severity = severityOf(standing),
                            .sentence = verdict.message,
                            .good = standing == Health::Healthy,
                            .evidence = verdict.evidence};
        QObject::connect(link, &QPushButton::clicked, link,
                         [link, notice] { showNotices(link, "Evidence", {notice}); });
        line->addWidget(link);
    }
    return new TintedBand(line, tint);
}

} // namespace

QWidget* cardGrid(const std::vector<QWidget*>& cards, int narrowest, int most) {
    return new CardGrid(cards, narrowest, most);
}

QWidget* disturbanceBanner(const Disturbance& disturbance, QWidget* button) {
    const ColourSource tint = [] { return colours().warning; };
    QBoxLayout* line = rowOf({glyphBadge(Glyph::Alert, tint, 30),
                              {columnOf({paragraph(toQt(disturbance.heading), TextRole::Title),
                                         paragraph(toQt(disturbance.advice))},
                                        0),
                               1}},
                             gutter, {13, 9, 13, 10});
    if (button != nullptr)
        line->addWidget(button);
    return new TintedBand(line, tint);
}

QWidget* glancePanel(const Run& run, const DeviceGlance& glance,
                     const std::function<void(const RowKey&)>& open) {
    const ColourSource colour = [index = deviceColour(run, *glance.device)] { return seriesColour(index); };
    QLabel* name = paragraph(toQt(deviceTitle(run, *glance.device)), TextRole::Title);
    QLabel* description = paragraph(toQt(glance.description), TextRole::Muted);

    const TileRoom room(glance.tiles);
    std::vector<QWidget*> tiles;
    for (const Tile& tile : glance.tiles) {
        auto* button = new PaintedButton(
            toQt(tile.group), room.height(), true,
            [=](QPainter& painter, const QRect& box) { paintTile(painter, box, tile, room, colour()); });
        button->setAccessibleDescription(toQt(tile.title + ": " + tile.detail));
        button->setToolTip(plainTip(toQt(tile.title + '\n' + tile.detail)));
        if (open)
            QObject::connect(button, &QAbstractButton::clicked, button,
                             [open, row = tile.row] { open(row); });
        tiles.push_back(button);
    }
    QBoxLayout* all = columnOf(
        {rowOf({glyphBadge(Glyph::Dot, colour), {columnOf({name, description}, 0), 1}}, 8, {2, 0, 0, 0}),
         verdictBand(glance.verdict, open != nullptr)},
        10);
    if (!tiles.empty())
        all->addWidget(cardGrid(tiles, narrowestTile(), 4));
    return widgetOf(all);
}

QWidget* chartButton(Chart chart, std::function<void()> open) {
    const int height = std::clamp(70 + 18 * static_cast<int>(chart.y.categories.size()), 200, 320);
    const QString name = "Open " + toQt(chart.title);
    auto* button = new PaintedButton(name, height, false,
                                     [shown = std::move(chart)](QPainter& painter, const QRect& box) {
                                         paintChart(painter, shown, box.adjusted(2, 2, -2, -2));
                                     });
    QObject::connect(button, &QAbstractButton::clicked, button, std::move(open));
    return button;
}

} // namespace clgauge::gui
