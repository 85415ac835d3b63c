#include "report/svg/svg_file.h"

#include "analysis/plot/chart_layout.h"
#include "report/svg/svg_drawing.h"
#include "text/strings.h"

#include <string_view>
#include <utility>
#include <vector>

namespace clgauge {
namespace {

/// Filled from the top down.
class SvgSheet {
public:
    SvgSheet(std::string title, double width) : title_(std::move(title)), width_(width) {
        addWrapped(title_, Look::Reading);
    }

    void addWrapped(const std::string& text, Look look) {
        std::vector<std::string> lines;
        for (const std::string_view word : split(text, ' ')) {
            if (lines.empty() || text_.width(lines.back() + ' ' + std::string(word)) > width_)
                lines.emplace_back(word);
            else
                lines.back().append(" ").append(word);
        }
        for (std::string& line : lines) {
            addAt({0, height_},
                  {{look, Lettering{std::move(line), {0, text_.lineHeight / 2}, Lettering::Anchor::Start}}});
            height_ += text_.lineHeight;
        }
        height_ += margin / 2;
    }

    void addLegend(const std::vector<LegendEntry>& legend) {
        constexpr Box key = LegendEntry::keyBox;
        double left = 0;
        for (const LegendEntry& entry : legend) {
            const double needed = key.right + 5 + text_.width(entry.name);
            if (left > 0 && left + needed > width_) {
                left = 0;
                height_ += text_.lineHeight;
            }
            std::vector<Shape> shapes = entry.key.front;
            shapes.push_back(
                {Look::Tick,
                 Lettering{entry.name, {key.right + 5, key.centre().y}, Lettering::Anchor::Start}});
            addAt({left, height_}, shapes);
            left += needed + margin;
        }
        height_ += legend.empty() ? 0 : text_.lineHeight;
    }

    /// Once only, since its clip path has an id.
    void addPlot(const Drawing& drawing, double height) {
        const Box& clip = drawing.clip;
        body_.add(
            R"svg(<g transform="translate(0 {:.1f})"><clipPath id="plot"><rect x="{:.1f}" y="{:.1f}" )svg"
            R"svg(width="{:.1f}" height="{:.1f}"/></clipPath>{}<g clip-path="url(#plot)">{}</g>{}</g>)svg"
            "\n",
            height_, clip.left, clip.top, clip.width(), clip.height(), plain(drawing.back),
            plain(drawing.clipped), plain(drawing.front));
        height_ += height + margin / 2;
    }

    std::string finish() const {
        // Some fonts would turn the x of a local size into a multiplication sign.
        std::string file =
            Markup::of(
                R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )svg"
                R"svg(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Inter, Helvetica, Arial, sans-serif" )svg"
                R"svg(font-size="{2}" stroke-linejoin="round" style="font-variant-ligatures:no-contextual">)svg"
                R"svg(<title>{3}</title><rect width="{0:.0f}" height="{1:.0f}" fill="#ffffff"/>)svg"
                R"svg(<g transform="translate({4} {4})">{5}</g></svg>)svg"
                "\n",
                width_ + 2 * margin, height_ + 1.5 * margin, svgFontSize, title_, margin, body_)
                .text();
        // U+FFFE and U+FFFF are valid in UTF-8 but not in XML. They become U+FFFD.
        for (const std::string_view barred : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
            for (std::size_t at = file.find(barred); at != std::string::npos; at = file.find(barred, at))
                file.replace(at, barred.size(), "\xef\xbf\xbd");
        }
        return file;
    }

private:
    static constexpr double margin = 12;

    /// Few programs know paint-order, so text that must read on top of lines gets a patch of paper instead.
    Markup plain(const std::vector<Shape>& shapes) const {
        std::vector<Shape> backed;
        for (const Shape& shape : shapes) {
            const auto* lettering = std::get_if<Lettering>(&shape.form);
            if (lettering != nullptr && styleOf(shape.look).haloed)
                backed.push_back(
                    {Look::Mark, boxOfLettering(*lettering), Colour{0xff, 0xff, 0xff}, {}, 0, 0.8});
            backed.push_back(shape);
        }
        return svgOf(backed, SvgStyling::Attributes);
    }

    Box boxOfLettering(const Lettering& lettering) const {
        const double length = text_.width(lettering.text);
        const double before = length * static_cast<int>(lettering.anchor) / 2;
        const double half = text_.lineHeight / 2 - 1;
        const auto [x, y] = lettering.at;
        return lettering.upright ? Box{x - half, y + before - length, x + half, y + before}
                                 : Box{x - before, y - half, x - before + length, y + half};
    }

    void addAt(Spot at, const std::vector<Shape>& shapes) {
        body_.add(R"svg(<g transform="translate({:.1f} {:.1f})">{}</g>)svg"
                  "\n",
                  at.x, at.y, plain(shapes));
    }

    TextMeasure text_ = svgTextMeasure();
    std::string title_;
    double width_;
    double height_ = 0;
    Markup body_;
};

} // namespace

std::string chartSvgFile(const Chart& chart, double width, double height) {
    SvgSheet sheet(chart.title, width);
    sheet.addLegend(legendOf(chart));
    sheet.addPlot(layOut(chart, axesWithin(chart, {0, chartHeadroom, width, height}, svgTextMeasure())),
                  height);
    sheet.addWrapped(chart.caption, Look::Tick);
    return sheet.finish();
}

std::string timelineSvgFile(const Timeline& timeline, const std::string& title, std::size_t colour,
                            double width, Interval view, const TimelineMarks& marks) {
    const double height = TimelineLayout::whole(timeline, width, svgTextMeasure()).wholeHeight();
    const TimelineLayout layout(timeline, width, height, svgTextMeasure(), view, 0);
    SvgSheet sheet(title, width);
    sheet.addPlot(drawMarked(layout, colour, marks, TimelineLayout::Tips::With), height);
    sheet.addWrapped(timeline.caption, Look::Tick);
    return sheet.finish();
}

} // namespace clgauge
