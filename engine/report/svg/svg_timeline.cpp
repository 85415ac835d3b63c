#include "report/svg/svg_timeline.h"

#include "analysis/timeline/timeline_phases.h"
#include "report/svg/svg_chart.h"
#include "report/svg/svg_frame.h"

#include <algorithm>
#include <set>

namespace clgauge {
namespace {

constexpr double drawingWidth = 1110;
constexpr double headingHeight = 26;
constexpr double rowHeight = 15;
constexpr double laneTitleWidth = 76;

bool isWait(Activity activity) {
    return activity == Activity::Queued || activity == Activity::Submitted;
}

std::string lookOf(Activity activity, std::size_t device) {
    if (isWait(activity))
        return activity == Activity::Queued ? "queued" : "submitted";
    return colourClass(device + static_cast<std::size_t>(activity) -
                       static_cast<std::size_t>(Activity::Kernel));
}

double heightOf(const Timeline& timeline) {
    double height = 56;
    for (const Track& track : timeline.tracks) {
        height += headingHeight;
        for (const Lane& lane : track.lanes)
            height += rowHeight * static_cast<double>(lane.rows.size());
    }
    return height;
}

Markup blocksOf(const Frame& frame, const Track& track, const std::vector<Block>& blocks, Activity activity,
                double top) {
    Markup svg;
    for (const Block& block : blocks) {
        const double left = frame.x(static_cast<double>(block.from.count()));
        const double width = frame.x(static_cast<double>(block.to.count())) - left;
        const bool waits = isWait(activity);
        // Half a unit is left free, so that commands back to back stay apart.
        svg.add(R"(<rect class="mark" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}">)", left,
                top + (waits ? 11 : 0), std::max(width - (waits ? 0 : 0.7), 0.8), waits ? 2 : 10);
        if (!waits && !block.several)
            svg.add("<title>{}</title>", describeCommand(track, block.event));
        svg.add("</rect>");
    }
    return svg;
}

} // namespace

Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device) {
    const ChartAxis time{"Time since the batch was queued",
                         "ns",
                         AxisScale::Linear,
                         {0, static_cast<double>(std::max(timeline.length, Nanoseconds(1)).count())}};
    const Frame frame(time, {}, drawingWidth, heightOf(timeline), laneTitleWidth);
    const Nanoseconds resolution = timeline.length / static_cast<int>(frame.plot().width());

    Markup svg;
    std::set<Activity> seen;
    double top = frame.plot().top;
    for (const Track& track : timeline.tracks) {
        top += headingHeight;
        svg.add(R"(<text class="note" x="0" y="{:.1f}"><tspan class="label">{}</tspan>: {}</text>)", top - 8,
                track.title, track.summary);
        for (const Lane& lane : track.lanes) {
            svg.add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="end">{}</text>)", laneTitleWidth - 8,
                    top + 10, lane.title);
            for (const TimelineRow& row : lane.rows) {
                for (const Activity activity : activities) {
                    const std::vector<Block> blocks =
                        blocksIn(row, activity, {}, timeline.length, resolution);
                    if (blocks.empty())
                        continue;
                    seen.insert(activity);
                    svg.add(R"(<g class="{}">{}</g>)", lookOf(activity, device),
                            blocksOf(frame, track, blocks, activity, top));
                }
                top += rowHeight;
            }
        }
    }
    Markup legend;
    for (const Activity activity : seen)
        legend.add(
            R"(<span><svg class="key {}" viewBox="0 0 26 12"><rect class="mark" x="4" y="{}" width="20" )"
            R"(height="{}"/></svg>{}</span>)",
            lookOf(activity, device), isWait(activity) ? 5 : 1, isWait(activity) ? 2 : 10, titleOf(activity));
    return Markup::of(R"(<figure><h4>{}</h4><p class="legend">{}</p>{})"
                      "<figcaption>{}</figcaption></figure>\n",
                      title, legend, frame.around(svg, title), timeline.caption);
}

} // namespace clgauge
