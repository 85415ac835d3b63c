#pragma once

#include <QWidget>

namespace clgauge::gui {

class TimelineView;

/// A strip above a timeline that always shows all of it, and the part in view. A drag moves that part, or
/// picks one where everything is in view.
class TimelineOverview final : public QWidget {
public:
    explicit TimelineOverview(TimelineView* view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    double timeUnder(const QMouseEvent& event) const;

    TimelineView* view_;
    bool picking_ = false;
    double held_ = 0; ///< In ns: where the picked part starts, or how far into the moved part the pointer is.
    int pressedAt_ = 0;
};

} // namespace clgauge::gui
