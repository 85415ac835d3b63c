#pragma once

#include "analysis/recording/recording_answer.h"

#include <QWidget>

namespace clgauge::gui {

/// A program's elapsed time as one bar in parts, above a legend of as many as have room.
class ShareBar final : public QWidget {
public:
    ShareBar();

    void display(std::vector<TimeShare> shares);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString legendOf(const TimeShare& share) const;

    std::vector<TimeShare> shares_;
    double whole_ = 0; ///< In nanoseconds.
};

} // namespace clgauge::gui
