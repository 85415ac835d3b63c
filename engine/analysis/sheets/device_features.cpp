#include "analysis/sheets/device_features.h"

#include "model/names.h"
#include "rules/peak.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/unknown_word.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

struct Precision {
    Peak kind;
    const char* title;
    const char* claim;
    const char* extension; ///< Null for the one that every device has.
    const char* config;
};

constexpr std::array featuredPrecisions{
    Precision{Peak::Fp32, "Single (FP32)", "", nullptr, nullptr},
    Precision{Peak::Fp64, "Double (FP64)", "precision.fp64", "cl_khr_fp64", "CL_DEVICE_DOUBLE_FP_CONFIG"},
    Precision{Peak::Fp16, "Half (FP16)", "precision.fp16", "cl_khr_fp16", "CL_DEVICE_HALF_FP_CONFIG"}};

/// Nothing where the driver gave no answer.
std::optional<bool> advertisesPrecision(const Properties& properties, const Precision& precision) {
    if (precision.extension == nullptr || hasExtension(properties, precision.extension) ||
        numberOf(properties, precision.config).value_or(0) != 0)
        return true;
    const auto listed = properties.find("CL_DEVICE_EXTENSIONS");
    return listed != properties.end() && listed->second.error.empty() ? std::optional(false) : std::nullopt;
}

std::string dayOf(const TrendRun& run) {
    return run.started.substr(0, 10);
}

class FeatureTable {
public:
    FeatureTable(const Run& run, const Device& device, const DeviceTrends& trends)
        : run_(run), device_(device), trends_(trends), peaks_(peaksByBenchmark(run, device)),
          driver_(textOf(device.properties, "CL_DRIVER_VERSION")) {}

    std::vector<FeatureRow> rows() && {
        for (const Precision& precision : featuredPrecisions)
            addPrecision(precision);
        for (const Peak kind : {Peak::Int8Dot, Peak::MatrixFp16})
            addUnits(withPeak(kind));
        addSpeed(findBenchmark(run_, Role::MemoryRoof));
        for (const BenchmarkGroup group : {BenchmarkGroup::Transfer, BenchmarkGroup::Launch})
            addSpeed(
                firstWhere(run_.benchmarks, [&](const Benchmark& one) { return one.traits.group == group; }));
        return std::move(rows_);
    }

private:
    const Benchmark* withPeak(Peak kind) const {
        return firstWhere(run_.benchmarks, [&](const Benchmark& one) { return one.traits.peak == kind; });
    }

    /// The last try with this driver, whatever became of it.
    const KeptFigure* lastTry(const Benchmark* benchmark) const {
        const Trend* trend = benchmark != nullptr ? trends_.find(benchmark->id) : nullptr;
        return trend != nullptr && trends_.runs.at(trend->points.back().run).driver == driver_
                   ? &trend->points.back().figure
                   : nullptr;
    }

    void addPrecision(const Precision& precision) {
        const Benchmark* benchmark = withPeak(precision.kind);
        const std::optional<bool> advertised = advertisesPrecision(device_.properties, precision);
        FeatureRow& row = rows_.emplace_back(measuredRow(benchmark));
        row.title = precision.title;
        row.claimed = !advertised ? "No answer" : *advertised ? "Advertised" : "Not advertised";
        const Claim* claim =
            firstWhere(device_.claims, [&](const Claim& one) { return one.id == precision.claim; });
        const Agreement probed =
            claim != nullptr ? knownOr(claim->agreement, Agreement::Unknown) : Agreement::Unknown;
        const KeptFigure* tried = lastTry(benchmark);
        row.evidence = claim != nullptr ? claim->observed : "";
        if (probed == Agreement::Broken || probed == Agreement::Absent) {
            row.agreement = probed;
            row.observed = tried != nullptr && tried->status == Status::Ok ? "Runs, but failed its probe"
                                                                           : "Does not work";
        } else if (tried != nullptr || probed != Agreement::Unknown) {
            observe(row, advertised.value_or(true), tried != nullptr ? tried->status : Status::Ok);
        }
    }

    /// No query tells of these, so only a measurement does.
    void addUnits(const Benchmark* benchmark) {
        const KeptFigure* tried = lastTry(benchmark);
        if (tried == nullptr)
            return;
        FeatureRow& row = rows_.emplace_back(measuredRow(benchmark));
        const bool unadvertised = !tried->custom && contains(tried->marks, Mark::Unadvertised);
        row.claimed = unadvertised ? "Not advertised" : "";
        if (contains(tried->marks, Mark::Emulated)) {
            row.observed = "Emulated";
            row.agreement = Agreement::Absent;
        } else {
            observe(row, !unadvertised, tried->status);
        }
    }

    void addSpeed(const Benchmark* benchmark) {
        FeatureRow row = measuredRow(benchmark);
        if (!row.peak.empty() || !row.measured.empty() || !row.remark.empty())
            rows_.push_back(std::move(row));
    }

    static void observe(FeatureRow& row, bool advertised, Status status) {
        if (status != Status::Ok) {
            row.observed = "Failed when measured";
            row.agreement = advertised ? Agreement::Broken : Agreement::Absent;
        } else {
            row.observed = advertised ? "Works" : "Works anyway";
            row.agreement = advertised ? Agreement::Holds : Agreement::Exceeded;
        }
    }

    FeatureRow measuredRow(const Benchmark* benchmark) const {
        if (benchmark == nullptr)
            return {};
        FeatureRow row{.benchmark = benchmark->id, .title = benchmark->title};
        if (const auto peak = peaks_.find(benchmark->id); peak != peaks_.end())
            row.peak = formatFigure(peak->second, benchmark->unit);
        const Trend* trend = trends_.find(benchmark->id);
        if (trend == nullptr)
            return row;
        std::vector<std::string> remarks;
        const TrendPoint* latest = trend->latest();
        if (latest != nullptr) {
            row.measured = formatFigure(latest->figure.value, benchmark->unit);
            if (const auto share = shareOfPeak(run_, asResult(latest->figure, device_.id)))
                row.share = share->share;
            remarks = {marksBesideClaim(*latest), originOf(*latest)};
        }
        if (const TrendPoint& last = trend->points.back(); &last != latest) {
            const std::string outcome =
                last.figure.status == Status::Ok
                    ? fmt::format("{} ({})", formatFigure(last.figure.value, benchmark->unit),
                                  marksBesideClaim(last))
                    : std::string(nameOf(last.figure.status));
            remarks.push_back((latest != nullptr ? "since then " : "only ") + outcome);
            if (latest == nullptr && last.figure.status != Status::Ok)
                remarks.back() = outcome;
        }
        std::erase(remarks, "");
        row.remark = fmt::to_string(fmt::join(remarks, ", "));
        return row;
    }

    /// Without those that have a column of their own.
    static std::string marksBesideClaim(TrendPoint point) {
        std::erase(point.figure.marks, Mark::Unadvertised);
        return remarkOn(point);
    }

    std::string originOf(const TrendPoint& point) const {
        const TrendRun& then = trends_.runs.at(point.run);
        if (then.driver != driver_)
            return dayOf(then) + " with driver " + then.driver;
        const bool inHeading =
            run_.plan ? then.started == run_.environment.started : dayOf(then) == dayOf(trends_.runs.back());
        return inHeading ? "" : dayOf(then);
    }

    const Run& run_;
    const Device& device_;
    const DeviceTrends& trends_;
    std::map<std::string, double> peaks_;
    std::string driver_;
    std::vector<FeatureRow> rows_;
};

} // namespace

std::vector<FeatureRow> deviceFeatures(const Run& run, const Device& device, const DeviceTrends& trends) {
    return FeatureTable(run, device, trends).rows();
}

std::string measuredHeading(const Run& run, const DeviceTrends& trends) {
    return run.plan || trends.runs.empty() ? "Measured" : "Measured on " + dayOf(trends.runs.back());
}

} // namespace clgauge
