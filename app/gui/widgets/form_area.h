#pragma once

#include <QPointer>
#include <QScrollArea>

namespace clgauge::gui {

/// Scrolls a form whose rows come and go while the user types in one of them.
class FormArea final : public QScrollArea {
public:
    explicit FormArea(QLayout* form);

    /// Call before rows change. The field that has the focus then stays where it is on the screen, until the
    /// user scrolls or leaves it.
    void holdFocusedField();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void putFieldBack();

    QPointer<QWidget> held_;
    int heldAt_ = 0; ///< From the top of the viewport.
};

/// Makes Tab go through the widgets in the order of their layouts, rather than that of their making.
void orderTabsByLayout(QWidget* whole);

} // namespace clgauge::gui
