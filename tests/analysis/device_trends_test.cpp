#include "analysis/sheets/claim_tally.h"
#include "analysis/sheets/device_features.h"
#include "analysis/sheets/empty_platforms.h"
#include "analysis/sheets/trend_chart.h"
#include "store/earlier_figures.h"
#include "store/history.h"
#include "store/kept_claims.h"
#include "store/reference_runs.h"
#include "support/sample_runs.h"
#include "text/lists.h"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>

namespace device_trends_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Run listingWith(const std::string& driver) {
    Run run = listedRun();
    run.devices[0].properties["CL_DRIVER_VERSION"] = {.value = driver};
    run.devices[0].properties["CL_DEVICE_EXTENSIONS"] = {.value = std::string("cl_khr_fp64")};
    return run;
}

/// Of FP32 on the GPU, on that day of January.
Run runOn(int day, double value, const std::string& driver = "1.0", const std::vector<Mark>& marks = {}) {
    Run run = listingWith(driver);
    run.plan = Plan{.devices = {gpuId}};
    run.environment.started = "2026-01-0" + std::to_string(day) + "T12:00:00Z";
    run.results = {sampleResult(run, gpuId, "compute.fp32", value)};
    run.results[0].localSizeChoice = LocalSizeChoice::Auto;
    run.results[0].marks = marks;
    return run;
}

/// By way of a real history and its cache.
DeviceTrends trendsOver(const Run& shown, const std::vector<Run>& runs) {
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.path().toStdWString();
    for (const Run& run : runs)
        History(path).add(run);
    pastRuns(path);
    const std::vector<RunSummary> past = pastRuns(path);
    return deviceTrends(shown, shown.devices[0], mapped(past, [](const RunSummary& one) { return &one; }));
}

FeatureRow featureOf(const Run& run, const std::string& title, const std::vector<Run>& history = {}) {
    for (const FeatureRow& row : deviceFeatures(run, run.devices[0], trendsOver(run, history))) {
        if (row.title == title)
            return row;
    }
    return {.claimed = "no such row"};
}

} // namespace

class DeviceTrendsTest : public QObject {
    Q_OBJECT

private slots:
    void explainsHalfPrecisionThatWorksUnadvertised() {
        const FeatureRow half = featureOf(openRun("reference:h100"), "Half (FP16)");
        QCOMPARE(half.claimed, "Not advertised");
        QCOMPARE(half.observed, "Works anyway");
        QVERIFY(half.measured.ends_with(" TFLOP/s") && half.share > 0.9);
    }

    void saysOfAPrecisionOnlyWhatIsKnown() {
        Run run = listingWith("1.0");
        QCOMPARE(featureOf(run, "Double (FP64)").claimed, "Advertised");
        QCOMPARE(featureOf(run, "Double (FP64)").observed, "");
        run.devices[0].claims = {{.id = "precision.fp16", .agreement = Agreement::Exceeded},
                                 {.id = "precision.fp64", .agreement = Agreement::Broken}};
        QCOMPARE(featureOf(run, "Half (FP16)").observed, "Works anyway");
        QCOMPARE(featureOf(run, "Double (FP64)").observed, "Does not work");
        run.devices[0].properties["CL_DEVICE_EXTENSIONS"] = {.error = "crashed"};
        run.devices[0].properties.erase("CL_DEVICE_DOUBLE_FP_CONFIG");
        QCOMPARE(featureOf(run, "Double (FP64)").claimed, "No answer");
    }

    void letsNoDoubtfulFigureStandAsTheSpeed() {
        Run fixed = runOn(2, 500), revised = runOn(2, 500), crashed = runOn(2, 500);
        fixed.results[0].localSizeChoice = LocalSizeChoice::Fixed;
        revised.benchmarks[0].revision = 7;
        crashed.results = {failedResult(crashed, gpuId, "compute.fp32", Status::Crashed, "It crashed.")};
        for (const auto& [later, remark] :
             {std::pair{runOn(2, 500, "1.0", {Mark::Busy}), "500 GFLOP/s (busy)"},
              {runOn(2, 500, "1.0", {Mark::Restricted}), "500 GFLOP/s (restricted)"},
              {fixed, "500 GFLOP/s (another set-up)"},
              {revised, "500 GFLOP/s (revision 7)"},
              {crashed, "crashed"}}) {
            const FeatureRow row = featureOf(listingWith("1.0"), "Single (FP32)", {runOn(1, 100), later});
            QCOMPARE(row.measured, "100 GFLOP/s");
            QCOMPARE(row.remark, std::string("2026-01-01, since then ") + remark);
            QCOMPARE(featureOf(listingWith("1.0"), "Single (FP32)", {later}).measured, "");
        }
    }

    void creditsANewDriverWithNothingThatTheOldOneDid() {
        const FeatureRow row = featureOf(listingWith("2.0"), "Single (FP32)", {runOn(1, 100)});
        QCOMPARE(row.observed, "");
        QCOMPARE(row.remark, "2026-01-01 with driver 1.0");
    }

    void chartsTheHistoryWithItsChangeOfDriver() {
        Run otherCard = runOn(6, 900, "2.0");
        otherCard.devices[0].name = "Another card in its slot";
        const DeviceTrends all =
            trendsOver(listingWith("2.0"), {runOn(4, 80, "2.0"), runOn(1, 100), runOn(1, 100), runOn(2, 102),
                                            runOn(3, 10, "1.0", {Mark::Busy}), otherCard});
        const Chart chart = trendChart(all, all.trends.at(0), 0);
        QCOMPARE(mapped(chart.series.at(0).points, &ChartPoint::y), (std::vector<double>{100, 102, 80}));
        QVERIFY(chart.series.at(1).points.at(0).hollow);
        QCOMPARE(chart.guides.size(), 1U);
        QCOMPARE(chart.guides[0].label, "Driver 2.0");
        QCOMPARE(chart.guides[0].at, 1767528000.0);
        QVERIFY2(chart.caption.starts_with(
                     "The median is 80.0 GFLOP/s in 1 run with driver 2.0, after 101 GFLOP/s in 2 runs"),
                 chart.caption.c_str());
    }

    void endsARunsTrendWithThatRun() {
        const DeviceTrends all = trendsOver(runOn(2, 102), {runOn(1, 100), runOn(2, 102), runOn(3, 104)});
        QCOMPARE(all.runs.size(), 2U);
        QCOMPARE(all.trends.at(0).latest()->figure.value, 102.0);
    }

    void tellsARunByItsFirstFigure() {
        QCOMPARE(leadText(summarise(runOn(1, 100))), "FP32 100 GFLOP/s");
        QCOMPARE(leadText(summarise(runOn(1, 100, "1.0", {Mark::Busy}))), "FP32 100 GFLOP/s, busy");
        QCOMPARE(leadText(summarise(listedRun())), "");
        Run run = runOn(1, 100);
        run.plan->benchmarks = {"launch.latency"};
        run.results = {sampleResult(run, gpuId, "launch.latency", 9),
                       sampleResult(run, cpuId, "launch.latency", 4)};
        QCOMPARE(leadText(summarise(run)), "4.00 µs at best");
    }

    void talliesClaimsWithTheSurprisesFirst() {
        const std::vector<Claim> claims{{.id = "a", .agreement = Agreement::Holds},
                                        {.id = "b", .agreement = Agreement::Exceeded},
                                        {.id = "c", .agreement = Agreement::Holds},
                                        {.id = "d", .agreement = Agreement::Broken}};
        QCOMPARE(claimTally(claims), "Of 4 claims, 1 is broken, 1 is exceeded and 2 hold.");
        QCOMPARE(mapped(surprisesFirst(claims), &Claim::id), (std::vector<std::string>{"d", "b", "a", "c"}));
    }

    void keepsClaimsUntilTheDriverChanges() {
        const QTemporaryDir folder;
        const std::filesystem::path path = std::filesystem::path(folder.path().toStdWString()) / "history";
        Run tried = listingWith("1.0");
        tried.devices[0].claims = {{"pipes", "Pipes", "Advertised", "Refused.", Agreement::Broken}};
        const std::string key = claimsKey(tried, tried.devices[0]);
        keepClaims(path, key, claimsJustTried(tried, tried.devices[0]).value());
        const auto recalled = [&](const std::string& driver) {
            Run run = listingWith(driver);
            recallClaims(run, {gpuId, cpuId}, path);
            return run.devices[0].claims;
        };
        QVERIFY(recalled("1.0") == tried.devices[0].claims);
        QVERIFY(recalled("2.0").empty());
        QVERIFY(pastRuns(path).empty());
        std::ofstream(path / "claims" / (key + ".json"))
            << R"({"format":"clgauge-claims","version":1,"claims":3})";
        QVERIFY(recalled("1.0").empty());
    }

    void takesNoFailedPlatformForAnEmptyOne() {
        Run run = listedRun();
        QCOMPARE(emptyPlatforms(run), std::vector<std::size_t>{2});
        run.findings.push_back({.kind = "driver-crashed", .driver = run.drivers[1].library});
        QVERIFY(emptyPlatforms(run).empty());
    }
};

QTEST_GUILESS_MAIN(DeviceTrendsTest)

} // namespace device_trends_test

#include "device_trends_test.moc"
