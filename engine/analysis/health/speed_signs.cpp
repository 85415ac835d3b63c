#include "analysis/health/examination.h"
#include "model/run_summary.h"
#include "rules/clock_hold.h"
#include "rules/cpu_share.h"
#include "rules/peak.h"
#include "rules/trust.h"
#include "rules/usual_reach.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/condition_wording.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

struct PeakFigure {
    const Result* result = nullptr;
    double stated = 0; ///< Its share of the peak at the stated clock, as in the table.
    std::optional<double> atClock;

    double share() const { return atClock.value_or(stated); }
};

/// The upper end of its interval against the figure: noise must accuse nobody.
double benefitOfDoubt(const Result& result) {
    return result.interval && result.value > 0 ? std::max(result.interval->high / *result.value, 1.0) : 1;
}

bool isAtItsPowerLimit(const Result& result) {
    const std::optional<Throttle> hold = holdOn(result.conditions);
    return hold == Throttle::Current ||
           (hold == Throttle::PowerLimit && powerRatingOf(result.conditions) != PowerRating::Lowered);
}

/// "; heat holds it down", or whatever else the sensors say of a figure that is too low.
std::string causeClause(const Result& result, Peak kind) {
    const Conditions& conditions = result.conditions;
    if (kind == Peak::Memory && conditions.memoryClock &&
        conditions.highestMemoryClock > *conditions.memoryClock / 0.9)
        return "; its memory runs at " +
               formatClockOf(*conditions.memoryClock, *conditions.highestMemoryClock);
    if (const auto hold = holdOn(conditions))
        return fmt::format("; {} holds it down", formatHold(*hold, conditions));
    return conditions.othersShare ? "; no sensor tells why"
                                  : "; no sensor tells why, or rules out another program";
}

/// Judges the figures of one kind of peak.
class SpeedJudge {
public:
    SpeedJudge(Examination& exam, Peak kind) : exam_(exam), kind_(kind) {
        for (const Result* result : exam.results) {
            if (result->headline && standsForDevice(*result) &&
                traitsOf(exam.run, result->benchmark).peak == kind)
                results_.push_back(result);
        }
        if (exam.chip)
            usual_ = usualReachOf(*exam.chip->groups.front().architecture, kind);
    }

    bool measured() const { return !results_.empty(); }

    /// The share of the peak, where that shows a sound device.
    std::optional<double> againstPeak() {
        std::vector<PeakFigure> figures;
        for (const Result* result : results_) {
            if (const auto share = shareOfPeak(exam_.run, *result);
                share && share->standing != PeakStanding::Beyond)
                figures.push_back({result, share->share, shareAtMeasuredClock(exam_.run, *result)});
        }
        if (figures.empty()) {
            if (measured())
                addOnce(exam_.gaps, "no peak is known for it");
            return std::nullopt;
        }
        // Only its widest vectors on all its cores bring a processor this near a peak at one core's clock.
        const double sound = usual_ ? usual_->sound() : isHostProcessor(exam_.device) ? 0.7 : 0.85;
        const PeakFigure* good =
            firstWhere(figures, [&](const PeakFigure& one) { return one.share() >= sound; });
        const PeakFigure& figure = good ? *good : *std::ranges::max_element(figures, {}, &PeakFigure::share);
        addEvidence(figure);
        if (good && !hasLowClock(figure))
            return figure.share();
        if (!good)
            judgeShortfall(figure);
        return std::nullopt;
    }

    /// The number of earlier runs, where it has kept up with them.
    std::optional<std::size_t> againstEarlier() {
        const Result* result = nullptr;
        const EarlierFigure* before = nullptr;
        for (const Result* one : results_) {
            for (const EarlierFigure* earlier : exam_.earlier) {
                if (earlier->benchmark != one->benchmark || earlier->value <= 0 ||
                    !isYardstick(exam_.run, *one) ||
                    (result && *one->value / earlier->value <= *result->value / before->value))
                    continue;
                result = one;
                before = earlier;
            }
        }
        if (!result)
            return std::nullopt;
        const double share = *result->value / before->value;
        const std::string runs = formatCount(before->runs, "earlier run");
        exam_.evidence.push_back(fmt::format("{}: {} of the {} of {}", title(*result), formatPercent(share),
                                             formatFigure(before->value, result->unit), runs));
        if (share >= 0.9)
            return before->runs;
        const std::string loss =
            fmt::format("{} is {} slower than in {}", title(*result), formatPercent(1 - share), runs);
        // Anything but a card shares its power and its cooling, and so varies more.
        if (share * benefitOfDoubt(*result) >= (exam_.form == DeviceForm::Card ? 0.88 : 0.75))
            exam_.gaps.insert(exam_.gaps.begin(), loss + ", which is within how such runs vary");
        else if (exam_.form == DeviceForm::Virtual)
            exam_.doubts.push_back(loss + ", but other guests of its machine can cause that");
        else if (exam_.losses.empty())
            exam_.losses.push_back(loss + causeClause(*result, kind_));
        return std::nullopt;
    }

private:
    std::string title(const Result& result) const { return benchmarkTitle(exam_.run, result.benchmark); }
    std::string_view architecture() const { return exam_.chip->groups.front().architecture->name; }

    std::string reaches(const PeakFigure& figure) const {
        return fmt::format("{} reaches {} of its peak{}", title(*figure.result),
                           formatPercent(figure.share()),
                           figure.atClock ? " at " + formatClock(*figure.result->conditions.clock) : "");
    }

    std::string usualClause() const {
        return fmt::format("{} {} {:.0f}%", architecture(),
                           usual_->source == ReachSource::Estimate ? "should reach about" : "reaches",
                           100 * usual_->share);
    }

    void addEvidence(const PeakFigure& figure) {
        exam_.evidence.push_back(fmt::format("{} ({}){}", reaches(figure),
                                             formatFigure(*figure.result->value, figure.result->unit),
                                             usual_ ? "; " + usualClause() : ""));
    }

    /// The table of usual shares is of the makers' own drivers.
    bool canAccuse(const PeakFigure& figure) const {
        const Properties& platform = platformOf(exam_.run, exam_.device).properties;
        return usual_ && isYardstick(exam_.run, *figure.result) &&
               !textOf(platform, "CL_PLATFORM_VENDOR").starts_with("Mesa");
    }

    /// Whether the units do their work, at a clock that is too low although the device names no reason.
    bool hasLowClock(const PeakFigure& figure) {
        if (!figure.atClock || !canAccuse(figure) || holdOn(closingConditions(*figure.result)) ||
            isAtItsPowerLimit(*figure.result) ||
            figure.stated * benefitOfDoubt(*figure.result) >= usual_->slow())
            return false;
        const std::string clock =
            fmt::format("it runs at only {} under load", formatClockOf(*figure.result->conditions.clock,
                                                                       exam_.chip->groups.front().megahertz));
        if (exam_.form != DeviceForm::Card)
            exam_.doubts.push_back(clock + ", which may be by design or to save the battery");
        else if (exam_.losses.empty())
            exam_.losses.push_back(clock + ", as when clocks have been set");
        return true;
    }

    void judgeShortfall(const PeakFigure& figure) {
        if (!canAccuse(figure)) {
            exam_.gaps.push_back(reaches(figure) +
                                 (isCpuDevice(exam_.device)
                                      ? ", which says little of a processor"
                                      : ", and nothing tells what is usual for this set-up"));
            return;
        }
        const std::string clause = fmt::format("{}, where {}", reaches(figure), usualClause());
        // Without its clock, a device that was built to run below the stated one looks slow.
        const bool fair = exam_.form == DeviceForm::Card
                              ? figure.atClock || kind_ == Peak::Memory || !isAtItsPowerLimit(*figure.result)
                              : exam_.form == DeviceForm::Laptop && figure.atClock;
        if (!fair)
            exam_.doubts.push_back(clause +
                                   ", but its power or its share of the machine may be limited by design");
        else if (figure.share() * benefitOfDoubt(*figure.result) >= usual_->slow())
            exam_.doubts.push_back(clause + ", which is too close to call");
        else if (exam_.losses.empty())
            exam_.losses.push_back(clause + causeClause(*figure.result, kind_));
    }

    Examination& exam_;
    Peak kind_;
    std::vector<const Result*> results_;
    std::optional<Reach> usual_;
};

/// For a run without FP32 and memory: any other figure can show a sound device, though none a slow one.
void examineOtherPeaks(Examination& exam) {
    std::vector<Peak> tried{Peak::None, Peak::Fp32, Peak::Memory};
    for (const Result* result : exam.results) {
        const Peak kind = traitsOf(exam.run, result->benchmark).peak;
        const std::string title = benchmarkTitle(exam.run, result->benchmark);
        const Conditions& conditions = result->conditions;
        if (isOfMatrixUnits(kind) && standsForDevice(*result) && holdOn(conditions) == Throttle::PowerLimit &&
            powerRatingOf(conditions) == PowerRating::Rated) {
            exam.merits.push_back(
                fmt::format("it reaches {} in {}", formatHold(Throttle::PowerLimit, conditions), title));
            return;
        }
        if (contains(tried, kind))
            continue;
        tried.push_back(kind);
        if (const auto share = SpeedJudge(exam, kind).againstPeak()) {
            exam.merits.push_back(fmt::format("{} of its peak in {}", formatPercent(*share), title));
            return;
        }
    }
}

} // namespace

void examineSpeed(Examination& exam) {
    std::vector<std::string> shares;
    std::vector<std::string> steady;
    std::size_t runs = SIZE_MAX;
    bool measured = false;
    for (const Peak kind : {Peak::Fp32, Peak::Memory}) {
        SpeedJudge judge(exam, kind);
        measured = measured || judge.measured();
        const std::optional<double> share = judge.againstPeak();
        const std::optional<std::size_t> earlier = judge.againstEarlier();
        if (share) {
            shares.push_back(formatPercent(*share) + (kind == Peak::Fp32 ? " of its FP32 peak"
                                                      : shares.empty()   ? " of its memory's peak"
                                                                         : " of its memory's"));
        } else if (earlier) {
            steady.emplace_back(kind == Peak::Fp32 ? "FP32" : "memory");
            runs = std::min(runs, *earlier);
        }
    }
    std::vector<std::string> merits;
    if (!shares.empty())
        merits.push_back(formatList(shares));
    if (!steady.empty())
        merits.push_back(fmt::format("{} {} up with {}", formatList(steady),
                                     steady.size() > 1 ? "keep" : "keeps", formatCount(runs, "earlier run")));
    exam.merits.insert(exam.merits.begin(), merits.begin(), merits.end());
    if (!measured)
        examineOtherPeaks(exam);
    else if (exam.earlier.empty() && !exam.gaps.empty())
        exam.gaps = {exam.gaps.front() + ", and there is no earlier run to compare with"};
}

} // namespace clgauge
