#pragma once

#include "analysis/plot/colours.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What a plot is laid out into: simple shapes, which the HTML report writes as SVG and the window paints.
namespace clgauge {

/// In pixels, with y running down.
struct Spot {
    double x = 0;
    double y = 0;
};

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    Spot centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    bool contains(Spot at) const { return at.x >= left && at.x <= right && at.y >= top && at.y <= bottom; }
    Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
};

double sharedArea(const Box& one, const Box& other);

/// A polygon if its look has a fill, and an open line otherwise.
using Corners = std::vector<Spot>;

struct Disc {
    Spot centre;
    double radius = 0;
};

struct Lettering {
    enum class Anchor { Start, Middle, End };

    std::string text;
    Spot at; ///< Of the anchor, half way up the capitals.
    Anchor anchor = Anchor::Middle;
    bool upright = false; ///< Reads from the bottom up.
    double scale = 1;     ///< Of the plots' one font.
};

/// The size of text in the plots' one font.
struct TextMeasure {
    std::function<double(const std::string&)> width;
    double lineHeight = 0;
};

/// With "…" for what is cut off. Empty if not even three letters fit.
std::string cutToFit(std::string words, double room, const TextMeasure& text);

/// A colour of the reader's theme, or the shape's own.
enum class Ink { None, Own, Text, Muted, Rule, Grid, Paper };

/// What a shape is part of, which decides how it looks.
enum class Look {
    Grid,
    Axis,
    Guide,
    Line,
    Band,
    Mark,
    Hollow,
    Target, ///< Unseen: it only carries a tip.
    Error,
    Hatch,
    Best,
    Queued,
    Submitted,
    Frame,
    Inscription, ///< Text on a mark.
    Reading,
    Tick,
    Note,
    Label,
    Heading
};

struct LookStyle {
    std::string_view name; ///< Its class in SVG.
    Ink fill = Ink::None;  ///< Also of text.
    Ink stroke = Ink::None;
    double strokeWidth = 0;
    double opacity = 1;
    bool haloed = false; ///< Text that must read on top of lines.
    bool bold = false;
};

/// In the order of Look.
std::span<const LookStyle> lookStyles();
const LookStyle& styleOf(Look look);

/// The lengths of dashes and gaps, in pixels, for Series::dash. None for a solid line.
std::vector<double> dashesOf(std::size_t dash);

struct Shape {
    Look look = Look::Mark;
    std::variant<Box, Corners, Disc, Lettering> form;
    /// For Ink::Own: an index for colourOf(), or one colour for every theme.
    std::variant<std::monostate, std::size_t, Colour> colour;
    std::string tip; ///< Shown on hover.
    std::size_t dash = 0;
    double opacity = 1; ///< Times that of its look.
};

/// Drawn in the order of its members.
struct Drawing {
    std::vector<Shape> back;
    Box clip;
    std::vector<Shape> clipped;
    std::vector<Shape> front;
};

struct TippedSpot {
    Spot at;
    std::string tip;
};

/// Each thing in view that has a tip, from left to right and then upwards.
std::vector<TippedSpot> tippedSpots(const Drawing& drawing);

/// That of whatever lies under or near the spot.
std::string tipAt(const Drawing& drawing, Spot at);

} // namespace clgauge
