#include "analysis/results/sustained_course.h"

#include <algorithm>

namespace clgauge {
namespace {

constexpr std::size_t shortestStretch = 6;

/// The point that best parts the samples above `level` from those below it, so that one dip is no onset.
std::size_t onsetBelow(const std::vector<double>& values, double level) {
    std::size_t onset = 0;
    int lead = 0;
    int greatestLead = 0;
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
        lead += values[index] >= level ? 1 : -1;
        if (lead > greatestLead) {
            greatestLead = lead;
            onset = index + 1;
        }
    }
    return onset;
}

} // namespace

std::optional<SustainedCourse> sustainedCourseOf(const Result& result) {
    if (result.samples.size() < 2 * shortestStretch)
        return std::nullopt;
    // A power limit bites within seconds, so the start is short. Heat takes long, so the end is not.
    const std::vector<double> values = valuesOf(result.samples);
    const std::size_t stretch = std::max(shortestStretch, values.size() / 30);
    SustainedCourse course{estimate(std::span(values).first(stretch)),
                           estimate(std::span(values).last(std::max(shortestStretch, values.size() / 4))),
                           stretch};
    if (course.early.median <= 0)
        return std::nullopt;
    course.slowest = course.late.median;
    for (std::size_t first = 0; first + stretch <= values.size(); first += stretch)
        course.slowest = std::min(course.slowest, median(std::span(values).subspan(first, stretch)));
    if (course.change() < -SustainedCourse::noticeable &&
        course.late.interval.high < course.early.interval.low)
        course.drop =
            result.samples[onsetBelow(values, (course.early.median + course.late.median) / 2)].hostStart;
    return course;
}

} // namespace clgauge
