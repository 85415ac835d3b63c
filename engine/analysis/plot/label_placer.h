#pragma once

#include "analysis/plot/drawing.h"

#include <string>
#include <vector>

namespace clgauge {

/// Puts each label of a plot where it hides least of what is drawn there. One that has no place inside the
/// room and clear of earlier labels is left out.
class LabelPlacer {
public:
    LabelPlacer(Box room, TextMeasure text);

    void avoid(Box box);
    void avoid(const Corners& line);

    void besidePoint(const std::string& text, Spot point);
    void aboveBar(const std::string& text, Spot top);
    void alongHorizontal(const std::string& text, double y);
    void alongVertical(const std::string& text, double x);

    const std::vector<Shape>& labels() const { return labels_; }

private:
    struct Place {
        Spot corner; ///< The top left one.
        bool upright = false;
    };

    /// At the earliest of the best places.
    void write(const std::string& text, Look look, const std::vector<Place>& places);

    Box room_;
    TextMeasure text_;
    std::vector<Box> drawn_;
    std::vector<Box> written_;
    std::vector<Shape> labels_;
};

} // namespace clgauge
