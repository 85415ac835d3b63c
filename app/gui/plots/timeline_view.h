#pragma once

#include "analysis/timeline/timeline_layout.h"
#include "gui/plots/picture.h"

#include <QAbstractScrollArea>

#include <optional>
#include <vector>

namespace clgauge::gui {

/// What the user has picked out of a timeline.
struct TimelineHighlight {
    std::optional<CommandRef> hovered;
    std::optional<CommandRef> selected;
    std::vector<std::uint32_t> dependants; ///< The events that waited for the selected one.
};

/// Draws a Timeline. The wheel, + and - zoom; a drag pans, and with Shift zooms to a span; a click selects;
/// the arrow keys step through the commands; a double click shows it all again.
class TimelineView final : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TimelineView(QWidget* parent = nullptr);

    /// The timeline must stay as it is until the next call.
    void setTimeline(const Timeline& timeline, std::size_t colour, const QString& title);

    /// In ns. It is kept within the timeline.
    void setView(Interval view);
    Interval view() const { return view_; }

    /// Also brings the command into view.
    void select(std::optional<CommandRef> command);
    std::optional<CommandRef> selected() const { return highlight_.selected; }

    TimelineLayout laidOut() const;
    Picture picture() const;

signals:
    void selectionChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        QPoint from;
        QPoint to;
        Interval view;
        int scroll;
        bool zooms;
        bool moved;
    };

    void showAll();
    void zoom(double factor, double about);
    void pan(double share);
    void step(int commands);
    void reveal(CommandRef command);
    void hover(std::optional<CommandRef> command);
    void updateScrollBar();

    const Timeline none_{};
    const Timeline* timeline_ = &none_;
    std::size_t colour_ = 0;
    QString title_;
    Interval view_{0, 1};
    TimelineHighlight highlight_;
    std::optional<Drag> drag_;
};

} // namespace clgauge::gui
