#include "report/svg/svg_drawing.h"

#include "analysis/plot/chart_layout.h"
#include "analysis/timeline/timeline_layout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

constexpr double svgFontSize = 12;

std::string hexOf(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

const char* cssOf(Ink ink) {
    constexpr std::array values{"none",        "currentColor", "var(--ink)", "var(--soft)",
                                "var(--rule)", "var(--line)",  "var(--card)"};
    return values.at(static_cast<std::size_t>(ink));
}

Markup attributesOf(const Shape& shape) {
    const LookStyle& style = styleOf(shape.look);
    const auto* index = std::get_if<std::size_t>(&shape.colour);
    Markup attributes = Markup::of(R"(class="{}{}")", style.name, index ? ' ' + colourClass(*index) : "");
    if (const auto* colour = std::get_if<Colour>(&shape.colour))
        attributes.add(R"( color="{}")", hexOf(*colour));
    if (shape.dash > 0)
        attributes.add(R"( stroke-dasharray="{}")", fmt::format("{}", fmt::join(dashesOf(shape.dash), " ")));
    if (shape.opacity < 1)
        attributes.add(R"( fill-opacity="{}")", shape.opacity);
    return attributes;
}

Markup elementOf(const char* name, const Markup& place, const Shape& shape) {
    if (shape.tip.empty())
        return Markup::of("<{} {} {}/>", name, attributesOf(shape), place);
    return Markup::of("<{0} {1} {2}><title>{3}</title></{0}>", name, attributesOf(shape), place, shape.tip);
}

Markup placeOfBox(const Box& box) {
    return Markup::of(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.left, box.top,
                      box.width(), box.height());
}

Markup elementOf(const Box& box, const Shape& shape) {
    return elementOf("rect", placeOfBox(box), shape);
}

Markup elementOf(const Corners& corners, const Shape& shape) {
    Markup points;
    for (const auto& [x, y] : corners)
        points.add("{:.1f},{:.1f} ", x, y);
    return elementOf(styleOf(shape.look).fill == Ink::None ? "polyline" : "polygon",
                     Markup::of(R"(points="{}")", points), shape);
}

Markup elementOf(const Disc& disc, const Shape& shape) {
    return elementOf(
        "circle", Markup::of(R"(cx="{:.1f}" cy="{:.1f}" r="{}")", disc.centre.x, disc.centre.y, disc.radius),
        shape);
}

Markup elementOf(const Lettering& lettering, const Shape& shape) {
    constexpr std::array anchors{"start", "middle", "end"};
    const auto [x, y] = lettering.at;
    const double size = svgFontSize * lettering.scale;
    Markup text = Markup::of(R"(<text {} x="{:.1f}" y="{:.1f}" text-anchor="{}")", attributesOf(shape), x,
                             y + 0.36 * size, anchors.at(static_cast<std::size_t>(lettering.anchor)));
    if (lettering.upright)
        text.add(R"svg( transform="rotate(-90 {:.1f} {:.1f})")svg", x, y);
    if (lettering.scale < 1)
        text.add(R"( font-size="{:.1f}")", size);
    return text.add(">{}</text>", lettering.text);
}

Markup elementsOf(const std::vector<Shape>& shapes) {
    Markup svg;
    for (const Shape& shape : shapes)
        svg.add("{}", std::visit([&](const auto& form) { return elementOf(form, shape); }, shape.form));
    return svg;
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

Markup svgOf(const Drawing& drawing) {
    Markup svg = elementsOf(drawing.back);
    // An inner <svg> clips, and needs no id as a clip path would.
    if (const Box& clip = drawing.clip; !drawing.clipped.empty())
        svg.add(R"(<svg {} viewBox="{:.1f} {:.1f} {:.1f} {:.1f}">{}</svg>)", placeOfBox(clip), clip.left,
                clip.top, clip.width(), clip.height(), elementsOf(drawing.clipped));
    return svg.add("{}", elementsOf(drawing.front));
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
    const Axes axes(chart.x, chart.y, {0, chartHeadroom, width, height}, svgTextMeasure());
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
