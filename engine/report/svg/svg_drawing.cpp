#include "report/svg/svg_drawing.h"

#include "analysis/plot/chart_layout.h"
#include "analysis/timeline/timeline_layout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

std::string hexOf(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

const char* cssOf(Ink ink) {
    constexpr std::array values{"none",        "currentColor", "var(--ink)", "var(--soft)",
                                "var(--rule)", "var(--line)",  "var(--card)"};
    return values.at(static_cast<std::size_t>(ink));
}

/// As resources/report.css has them on a light page.
std::string paperValueOf(Ink ink, const Shape& shape) {
    constexpr std::array values{"none", "", "#1b2027", "#5a6470", "#98a1ac", "#dfe3e8", "#ffffff"};
    if (ink != Ink::Own)
        return values.at(static_cast<std::size_t>(ink));
    const auto* colour = std::get_if<Colour>(&shape.colour);
    return hexOf(colour != nullptr ? *colour : colourOf(std::get<std::size_t>(shape.colour), Theme::Light));
}

Markup classesOf(const Shape& shape) {
    const auto* index = std::get_if<std::size_t>(&shape.colour);
    Markup attributes =
        Markup::of(R"(class="{}{}")", styleOf(shape.look).name, index ? ' ' + colourClass(*index) : "");
    if (const auto* colour = std::get_if<Colour>(&shape.colour))
        attributes.add(R"( color="{}")", hexOf(*colour));
    return attributes;
}

Markup paperLookOf(const Shape& shape) {
    const LookStyle& style = styleOf(shape.look);
    Markup attributes = Markup::of(R"(fill="{}")", paperValueOf(style.fill, shape));
    if (style.stroke != Ink::None)
        attributes.add(R"( stroke="{}" stroke-width="{}")", paperValueOf(style.stroke, shape),
                       style.strokeWidth);
    if (style.opacity < 1)
        attributes.add(R"( opacity="{}")", style.opacity);
    if (style.bold)
        attributes.add(R"( font-weight="600")");
    return attributes;
}

Markup attributesOf(const Shape& shape, SvgStyling styling) {
    Markup attributes = styling == SvgStyling::Classes ? classesOf(shape) : paperLookOf(shape);
    if (shape.dash > 0)
        attributes.add(R"( stroke-dasharray="{}")", fmt::format("{}", fmt::join(dashesOf(shape.dash), " ")));
    if (shape.opacity < 1)
        attributes.add(R"( fill-opacity="{:.2f}")", shape.opacity);
    return attributes;
}

Markup elementOf(const char* name, const Markup& place, const Shape& shape, SvgStyling styling) {
    if (shape.tip.empty())
        return Markup::of("<{} {} {}/>", name, attributesOf(shape, styling), place);
    return Markup::of("<{0} {1} {2}><title>{3}</title></{0}>", name, attributesOf(shape, styling), place,
                      shape.tip);
}

Markup placeOfBox(const Box& box) {
    return Markup::of(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.left, box.top,
                      box.width(), box.height());
}

Markup elementOf(const Box& box, const Shape& shape, SvgStyling styling) {
    return elementOf("rect", placeOfBox(box), shape, styling);
}

Markup elementOf(const Corners& corners, const Shape& shape, SvgStyling styling) {
    Markup points;
    for (const auto& [x, y] : corners)
        points.add("{:.1f},{:.1f} ", x, y);
    return elementOf(styleOf(shape.look).fill == Ink::None ? "polyline" : "polygon",
                     Markup::of(R"(points="{}")", points), shape, styling);
}

Markup elementOf(const Disc& disc, const Shape& shape, SvgStyling styling) {
    return elementOf(
        "circle", Markup::of(R"(cx="{:.1f}" cy="{:.1f}" r="{}")", disc.centre.x, disc.centre.y, disc.radius),
        shape, styling);
}

Markup elementOf(const Lettering& lettering, const Shape& shape, SvgStyling styling) {
    constexpr std::array anchors{"start", "middle", "end"};
    const auto [x, y] = lettering.at;
    const double size = svgFontSize * lettering.scale;
    Markup text =
        Markup::of(R"(<text {} x="{:.1f}" y="{:.1f}" text-anchor="{}")", attributesOf(shape, styling), x,
                   y + 0.36 * size, anchors.at(static_cast<std::size_t>(lettering.anchor)));
    if (lettering.upright)
        text.add(R"svg( transform="rotate(-90 {:.1f} {:.1f})")svg", x, y);
    if (lettering.scale < 1)
        text.add(R"( font-size="{:.1f}")", size);
    return text.add(">{}</text>", lettering.text);
}

Markup figureAround(const Drawing& drawing, double width, double height, const std::string& title,
                    const Markup& legend, const std::string& caption) {
    return Markup::of(R"(<figure><h4>{0}</h4>{1}<svg class="chart" viewBox="0 0 {2:.0f} {3:.0f}" role="img" )"
                      "aria-label=\"{0}\">{4}</svg>\n<figcaption>{5}</figcaption></figure>\n",
                      title, legend, width, height, svgOf(drawing), caption);
}

/// As text of the page, which wraps to any width.
Markup legendParagraph(const Chart& chart) {
    Markup entries;
    for (const auto& [name, key] : legendOf(chart))
        entries.add(R"(<span><svg class="key" width="{}" height="{}">{}</svg>{}</span>)",
                    LegendEntry::keyBox.width(), LegendEntry::keyBox.height(), svgOf(key), name);
    return entries.empty() ? entries : Markup::of(R"(<p class="legend">{}</p>)", entries);
}

} // namespace

TextMeasure svgTextMeasure() {
    const auto width = [](const std::string& text) {
        const auto startsCharacter = [](unsigned char byte) { return (byte & 0xc0U) != 0x80; };
        return 0.55 * svgFontSize *
               static_cast<double>(std::count_if(text.begin(), text.end(), startsCharacter));
    };
    return {width, svgFontSize + 3};
}

Markup svgOf(const std::vector<Shape>& shapes, SvgStyling styling) {
    Markup svg;
    for (const Shape& shape : shapes)
        svg.add("{}",
                std::visit([&](const auto& form) { return elementOf(form, shape, styling); }, shape.form));
    return svg;
}

Markup svgOf(const Drawing& drawing) {
    Markup svg = svgOf(drawing.back, SvgStyling::Classes);
    // An inner <svg> clips, and needs no id as a clip path would.
    if (const Box& clip = drawing.clip; !drawing.clipped.empty())
        svg.add(R"(<svg {} viewBox="{:.1f} {:.1f} {:.1f} {:.1f}">{}</svg>)", placeOfBox(clip), clip.left,
                clip.top, clip.width(), clip.height(), svgOf(drawing.clipped, SvgStyling::Classes));
    return svg.add("{}", svgOf(drawing.front, SvgStyling::Classes));
}

std::string colourClass(std::size_t colour) {
    return fmt::format("c{}", colour % colourCount);
}

Markup colourRules() {
    Markup css = Markup::of("svg{{font-size:{}px;stroke-linejoin:round}}", svgFontSize);
    for (const LookStyle& style : lookStyles())
        css.add("svg .{}{{fill:{};stroke:{};stroke-width:{}px;opacity:{}{}{}}}", style.name,
                cssOf(style.fill), cssOf(style.haloed ? Ink::Paper : style.stroke),
                style.haloed ? 3 : style.strokeWidth, style.opacity,
                style.haloed ? ";paint-order:stroke" : "", style.bold ? ";font-weight:600" : "");
    const auto rules = [](Theme theme) {
        Markup text;
        for (std::size_t colour = 0; colour < colourCount; ++colour)
            text.add(".{}{{color:{}}}", colourClass(colour), hexOf(colourOf(colour, theme)));
        return text;
    };
    return css.add("\n{}\n@media screen and (prefers-color-scheme:dark){{{}}}\n", rules(Theme::Light),
                   rules(Theme::Dark));
}

Markup chartFigure(const Chart& chart) {
    constexpr double width = 540;
    const auto rows = static_cast<double>(chart.y.categories.size());
    const double height = chart.cells.empty() ? 290 : std::clamp(52 + 26 * rows, 220.0, 420.0);
    const Axes axes = axesWithin(chart, {0, chartHeadroom, width, height}, svgTextMeasure());
    return figureAround(layOut(chart, axes), width, height, chart.title, legendParagraph(chart),
                        chart.caption);
}

Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device) {
    constexpr double width = 1110;
    const auto layout = TimelineLayout::whole(timeline, width, svgTextMeasure());
    return figureAround(layout.draw(device, TimelineLayout::Tips::With), width, layout.wholeHeight(), title,
                        {}, timeline.caption);
}

} // namespace clgauge
