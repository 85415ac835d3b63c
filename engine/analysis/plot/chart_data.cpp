#include "analysis/plot/chart_data.h"

#include "text/spreadsheet_text.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

std::string dataNumber(double value) {
    return fmt::format("{:.10g}", value);
}

std::string dataHeading(const std::string& title, const std::string& unit) {
    if (unit.empty() || unit == "date")
        return title;
    return fmt::format("{} ({})", title, unit == "us" ? "µs" : unit);
}

std::string dataCoordinate(const ChartAxis& axis, double value) {
    return axis.categories.empty() && axis.unit != "date" ? dataNumber(value) : coordinateLabel(axis, value);
}

std::string cellData(const Chart& chart) {
    std::string text =
        tabbedLine({chart.x.title, chart.y.title, dataHeading("Figure", chart.cellUnit), "Remark"});
    for (const HeatCell& cell : chart.cells) {
        if (cell.label.empty())
            continue;
        text += tabbedLine({chart.x.categories.at(cell.column), chart.y.categories.at(cell.row),
                            cell.value ? dataNumber(*cell.value) : "",
                            cell.best     ? "best"
                            : !cell.value ? "no figure"
                            : cell.hollow ? "never recommended"
                                          : ""});
    }
    return text;
}

/// On a stack of scales a point's y is only its place, so its tip has the reading.
std::string stackedData(const Chart& chart) {
    std::string text = tabbedLine({"Series", dataHeading(chart.x.title, chart.x.unit), "Reading"});
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points)
            text += tabbedLine(
                {series.name, dataCoordinate(chart.x, point.x), point.tip.substr(point.tip.find('\n') + 1)});
    }
    return text;
}

} // namespace

std::string tabbedData(const Chart& chart) {
    if (!chart.cells.empty())
        return cellData(chart);
    if (!chart.y.ticks.empty() && chart.y.title.empty())
        return stackedData(chart);
    std::string text =
        tabbedLine({"Series", dataHeading(chart.x.title, chart.x.unit),
                    dataHeading(chart.y.title, chart.y.unit), "Low", "High", "Label", "Marks"});
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points)
            text += tabbedLine(
                {series.name, dataCoordinate(chart.x, point.x), dataCoordinate(chart.y, point.y),
                 point.interval ? dataNumber(point.interval->low) : "",
                 point.interval ? dataNumber(point.interval->high) : "", point.label, point.marks});
    }
    return text;
}

} // namespace clgauge
