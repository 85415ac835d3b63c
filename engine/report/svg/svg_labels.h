#pragma once

#include "report/svg/svg_frame.h"

#include <string_view>
#include <vector>

namespace clgauge {

/// Puts each label of a plot where it hides least of what is drawn there.
class Labels {
public:
    explicit Labels(Box plot) : plot_(plot) {}

    void avoid(Box box);
    void avoidLine(double fromX, double fromY, double toX, double toY);

    void besidePoint(std::string_view text, double x, double y);
    void aboveBar(std::string_view text, double x, double top, double room);
    void alongHorizontal(std::string_view text, double y);
    void alongVertical(std::string_view text, double x);

    const Markup& markup() const { return markup_; }

private:
    /// The earliest of the best.
    Box choose(const std::vector<Box>& candidates);
    void write(std::string_view text, Box box, const char* look);

    Box plot_;
    std::vector<Box> taken_;
    Markup markup_;
};

} // namespace clgauge
