#include "analysis/health/examination.h"
#include "analysis/results/sustained_course.h"
#include "rules/clock_hold.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "wording/condition_wording.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

struct HeldResult {
    const Result* result = nullptr;
    Conditions conditions;
    Throttle cause = Throttle::Other;
    double full = 0; ///< The clock that it should have had.

    double share() const { return *conditions.clock / full; }
};

// A GeForce's highest clock is one that it never runs at. Its driver tells the one that it is sold with.
std::optional<double> fullClockOf(const Examination& exam, const Conditions& conditions) {
    if (!exam.chip || exam.chip->clock == ClockSource::None)
        return conditions.highestClock;
    const double stated = exam.chip->groups.front().megahertz;
    return std::min(stated, conditions.highestClock.value_or(stated));
}

std::optional<HeldResult> heldResult(const Examination& exam, const Result& result) {
    // A device that waits for the host or the link may lower its clock by itself.
    if (!result.value || !hindranceTo(result).empty() ||
        traitsOf(exam.run, result.benchmark).limitedBy != Bottleneck::Device)
        return std::nullopt;
    Conditions conditions = closingConditions(result);
    const std::optional<Throttle> cause = holdOn(conditions);
    const std::optional<double> full = fullClockOf(exam, conditions);
    if (!cause || !conditions.clock || !(full > conditions.clock))
        return std::nullopt;
    return HeldResult{&result, std::move(conditions), *cause, *full};
}

bool isByDesign(const HeldResult& held) {
    return held.cause == Throttle::Current ||
           (held.cause == Throttle::PowerLimit && powerRatingOf(held.conditions) != PowerRating::Lowered);
}

// Anything but a card is built to give way under load, and a processor's full clock is that of one core.
double leastFairShare(const Examination& exam, const HeldResult& held) {
    if (held.cause == Throttle::PowerLimit || held.cause == Throttle::ClockSetting)
        return exam.form == DeviceForm::Processor ? 0.7 : 0.97;
    return exam.form == DeviceForm::Card ? 0.9 : 0.7;
}

std::string holdClause(const HeldResult& held) {
    return fmt::format("{} holds it at {}", formatHold(held.cause, held.conditions),
                       formatClockOf(*held.conditions.clock, held.full));
}

void judgeHold(Examination& exam, const HeldResult& held) {
    const std::string title = benchmarkTitle(exam.run, held.result->benchmark);
    exam.evidence.push_back(fmt::format("In {}, {}", title, holdClause(held)));
    if (!isByDesign(held)) {
        if (held.share() < leastFairShare(exam, held))
            exam.losses.push_back(holdClause(held));
    } else if (powerRatingOf(held.conditions) == PowerRating::Unknown && held.share() < 0.6 &&
               !isOfMatrixUnits(traitsOf(exam.run, held.result->benchmark).peak)) {
        exam.doubts.push_back(holdClause(held) + ", and nothing tells whether that limit is its rated one");
    }
}

void examineDrop(Examination& exam, const Result& result) {
    const std::optional<SustainedCourse> course = sustainedCourseOf(result);
    if (!course || !course->drop || course->change() > -0.1)
        return;
    const Conditions closing = closingConditions(result);
    const std::optional<Throttle> cause = holdOn(closing);
    if (cause == Throttle::PowerLimit && powerRatingOf(closing) == PowerRating::Rated)
        return;
    const std::string fall =
        fmt::format("its rate falls by {} under sustained load", formatPercent(-course->change()));
    if (cause && cause != Throttle::PowerLimit && cause != Throttle::Current)
        exam.losses.push_back(fall + ", because of " + formatHold(*cause, closing));
    else if (!cause && exam.form == DeviceForm::Card)
        exam.losses.push_back(fall + ", and no sensor tells why");
    else
        exam.doubts.push_back(fall + ", which may be by design");
}

} // namespace

void examineClocks(Examination& exam) {
    // The lowest clock of each kind speaks for the others.
    std::optional<HeldResult> byDesign;
    std::optional<HeldResult> otherwise;
    for (const Result* result : exam.results) {
        if (std::optional<HeldResult> held = heldResult(exam, *result)) {
            std::optional<HeldResult>& lowest = isByDesign(*held) ? byDesign : otherwise;
            if (!lowest || held->share() < lowest->share())
                lowest = std::move(held);
        }
    }
    if (otherwise)
        judgeHold(exam, *otherwise);
    if (byDesign)
        judgeHold(exam, *byDesign);
    for (const Result* result : exam.results) {
        if (exam.losses.empty() && traitsOf(exam.run, result->benchmark).role == Role::Sustained)
            examineDrop(exam, *result);
    }
}

} // namespace clgauge
