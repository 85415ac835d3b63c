#pragma once

#include "analysis/timeline/timeline_marks.h"
#include "gui/plots/picture.h"

#include <QAbstractScrollArea>

#include <cstdint>
#include <optional>
#include <string>

namespace clgauge::gui {

/// Draws a Timeline. The wheel, + and - zoom; a drag pans, with Shift zooms to a span, and with Ctrl or along
/// the axis measures one; a click selects; the arrow keys step through the commands; a double click shows it
/// all again.
class TimelineView final : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TimelineView(QWidget* parent = nullptr);

    /// The timeline must stay as it is until the next call.
    void setTimeline(const Timeline& timeline, std::size_t colour, const QString& title);

    /// In ns. It is kept within the timeline.
    void setView(Interval view);
    Interval view() const { return view_; }
    /// Enabled while only a part is in view.
    QAction* resetAction() const { return reset_; }

    void setRuler(std::optional<TimelineRuler> ruler);
    std::optional<TimelineRuler> ruler() const { return marks_.ruler; }
    /// While it is checked, a plain drag measures.
    QAction* rulerAction() const { return measuring_; }

    /// Also brings the command into view.
    void select(std::optional<CommandRef> command);
    std::optional<CommandRef> selected() const { return marks_.selected; }

    TimelineLayout laidOut() const;
    std::size_t colour() const { return colour_; }
    Picture picture() const;

signals:
    void selectionChanged();
    void viewChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Dragging { Pans, Zooms, Measures };

    struct Drag {
        QPoint from;
        QPoint to;
        Interval view;
        int scroll;
        Dragging does;
        bool moved;
    };

    void showAll();
    void zoom(double factor, double about);
    void pan(double share);
    void step(std::int64_t commands);
    void stepTo(CommandRef command);
    void showKeyboardTip(bool shown);
    void addRulerActions();
    /// At the selected command, or else at the edge of the view.
    void moveRulerEnd(bool start);
    /// The start or the end of a command that is within a few pixels, or else the time there.
    Nanoseconds snappedTime(QPoint at) const;
    std::string dataInView() const;
    void reveal(CommandRef command);
    void hover(std::optional<CommandRef> command);
    void updateScrollBar();

    const Timeline none_{};
    const Timeline* timeline_ = &none_;
    std::size_t colour_ = 0;
    QString title_;
    Interval view_{0, 1};
    TimelineMarks marks_;
    std::optional<CommandRef> hovered_;
    bool keyboardTip_ = false;
    std::optional<Drag> drag_;
    QAction* reset_;
    QAction* measuring_;
    QAction* zoomToRuler_;
    QAction* clearRuler_;
};

} // namespace clgauge::gui
