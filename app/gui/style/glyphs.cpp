#include "gui/style/glyphs.h"

#include "gui/style/theme.h"

#include <QIconEngine>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace clgauge::gui {
namespace {

/// In a square from -8 to 8.
void drawShape(QPainter& painter, Glyph glyph) {
    constexpr int degree = 16;
    const auto line = [&](std::initializer_list<QPointF> points) {
        painter.drawPolyline(points.begin(), static_cast<int>(points.size()));
    };
    const auto dot = [&](QPointF centre, double radius) {
        painter.save();
        painter.setBrush(painter.pen().color());
        painter.setPen(Qt::NoPen);
        painter.drawEllipse(centre, radius, radius);
        painter.restore();
    };
    switch (glyph) {
    case Glyph::Check:
        return line({{-3.8, 0.2}, {-1.2, 2.9}, {3.8, -2.9}});
    case Glyph::Dash:
        return line({{-3.5, 0}, {3.5, 0}});
    case Glyph::Dot:
        return dot({}, 4);
    case Glyph::Cross:
        line({{-3.3, -3.3}, {3.3, 3.3}});
        return line({{-3.3, 3.3}, {3.3, -3.3}});
    case Glyph::Down:
        return line({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}});
    case Glyph::Right:
        return line({{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}});
    case Glyph::Refresh:
        painter.drawArc(QRectF(-5, -5, 10, 10), 25 * degree, 305 * degree);
        return line({{5.2, -5.3}, {5.2, -1.8}, {1.7, -1.8}});
    case Glyph::Plus:
        line({{-4.5, 0}, {4.5, 0}});
        return line({{0, -4.5}, {0, 4.5}});
    case Glyph::Machines:
        for (const double top : {-5.5, 1.0}) {
            line({{-6, top}, {6, top}, {6, top + 4.5}, {-6, top + 4.5}, {-6, top}});
            dot({-3, top + 2.25}, 0.8);
        }
        return;
    case Glyph::More:
        dot({-4.5, 0}, 1.3);
        dot({}, 1.3);
        return dot({4.5, 0}, 1.3);
    case Glyph::Grow:
        line({{1, -5}, {5, -5}, {5, -1}});
        return line({{-1, 5}, {-5, 5}, {-5, 1}});
    case Glyph::Shrink:
        line({{1.5, -5.5}, {1.5, -1.5}, {5.5, -1.5}});
        return line({{-1.5, 5.5}, {-1.5, 1.5}, {-5.5, 1.5}});
    case Glyph::Info:
        painter.drawEllipse(QPointF(), 6.6, 6.6);
        dot({0, -2.9}, 1);
        return line({{0, -0.2}, {0, 3.2}});
    case Glyph::Alert:
        line({{0, -6.3}, {7, 6}, {-7, 6}, {0, -6.3}});
        dot({0, 3.5}, 0.95);
        return line({{0, -1.8}, {0, 1}});
    case Glyph::Gauge:
        painter.drawArc(QRectF(-6.8, -5.6, 13.6, 13.6), -35 * degree, 250 * degree);
        dot({0, 1.4}, 1.6);
        return line({{0, 1.4}, {3, -2}});
    }
}

class GlyphEngine final : public QIconEngine {
public:
    GlyphEngine(Glyph glyph, ColourSource colour) : glyph_(glyph), colour_(std::move(colour)) {}

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State /*state*/) override {
        drawGlyph(*painter, glyph_, box,
                  mode == QIcon::Disabled ? translucent(colours().muted, 0.5F) : colour_(),
                  std::min(box.width(), box.height()));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return {{16, 16}, {32, 32}, {128, 128}};
    }

    QIconEngine* clone() const override { return new GlyphEngine(glyph_, colour_); }

private:
    Glyph glyph_;
    ColourSource colour_;
};

class Badge final : public QWidget {
public:
    explicit Badge(QIcon icon) : icon_(std::move(icon)) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        icon_.paint(&painter, rect());
    }

private:
    QIcon icon_;
};

} // namespace

void drawGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour, double size) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.center());
    painter.scale(size / 16, size / 16);
    painter.setPen(QPen(colour, size > 24 ? 1.1 : 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    drawShape(painter, glyph);
    painter.restore();
}

QIcon glyphIcon(Glyph glyph, ColourSource colour) {
    return QIcon(new GlyphEngine(glyph, std::move(colour)));
}

QWidget* glyphBadge(Glyph glyph, ColourSource colour, int size) {
    auto* badge = new Badge(glyphIcon(glyph, std::move(colour)));
    badge->setFixedSize(size, std::max(size, badge->fontMetrics().height()));
    return badge;
}

QPushButton* glyphButton(Glyph glyph, const QString& name) {
    QPushButton* button = styledButton({}, "quiet");
    button->setIcon(glyphIcon(glyph, [] { return colours().muted; }));
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

QPushButton* styledButton(const QString& text, const char* look) {
    auto* button = new QPushButton(text);
    button->setProperty("look", look);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    return button;
}

QPushButton* boundTo(QPushButton* button, QAction* action) {
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger, Qt::QueuedConnection);
    QObject::connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    return button;
}

void attachMenu(QPushButton* button, QMenu* menu) {
    QObject::connect(button, &QPushButton::clicked, menu, [button, menu] {
        menu->popup(
            button->mapToGlobal(QPoint(button->width() - menu->sizeHint().width(), button->height() + 4)));
    });
}

} // namespace clgauge::gui
