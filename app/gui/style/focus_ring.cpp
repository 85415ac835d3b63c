#include "gui/style/focus_ring.h"

#include "gui/style/theme.h"

#include <QApplication>
#include <QFocusEvent>
#include <QFocusFrame>
#include <QMenuBar>
#include <QPainter>
#include <QPointer>
#include <QTabBar>

namespace clgauge::gui {
namespace {

class FocusRing final : public QFocusFrame {
public:
    explicit FocusRing(QWidget* focused) {
        setWidget(focused);
        if (const auto* tabs = qobject_cast<QTabBar*>(focused))
            connect(tabs, &QTabBar::currentChanged, this, [this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (widget() == nullptr)
            return;
        QRect around = widget()->rect();
        if (const auto* tabs = qobject_cast<QTabBar*>(widget()))
            around = tabs->tabRect(tabs->currentIndex()).adjusted(-2, 1, 0, -1);
        around.translate(widget()->mapTo(parentWidget(), QPoint()) - pos());
        const QRect inView = parentWidget()->rect().translated(-pos());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colours().accent, 2));
        painter.drawRoundedRect(QRectF(around.adjusted(-3, -3, 3, 3) & inView).adjusted(1, 1, -1, -1), 7, 7);
    }
};

class FocusFollower final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::MouseButtonPress) {
            byKeyboard_ = false;
            surround(nullptr);
        } else if (event->type() == QEvent::FocusOut && ring_ && watched == ring_->widget()) {
            surround(nullptr);
        } else if (event->type() == QEvent::FocusIn && watched == QApplication::focusWidget()) {
            // Qt also gives Tab as the reason when a widget is hidden, or a window first shown.
            QWidget* focused = QApplication::focusWidget();
            const bool inMenu = focused->isWindow() || qobject_cast<QMenuBar*>(focused) != nullptr;
            surround(byKeyboard_ && !inMenu ? focused : nullptr);
        } else if (event->type() == QEvent::KeyPress) {
            const int key = static_cast<QKeyEvent*>(event)->key();
            byKeyboard_ = byKeyboard_ || key == Qt::Key_Tab || key == Qt::Key_Backtab;
        }
        return false;
    }

private:
    void surround(QWidget* focused) {
        if (ring_) {
            ring_->hide();
            ring_->deleteLater();
        }
        ring_ = focused != nullptr ? new FocusRing(focused) : nullptr;
    }

    bool byKeyboard_ = false;
    QPointer<QFocusFrame> ring_; ///< Belongs to the window that it is in.
};

} // namespace

void ringKeyboardFocus(QApplication& application) {
    application.installEventFilter(new FocusFollower(&application));
}

} // namespace clgauge::gui
