#include "analysis/charts/sample_charts.h"
#include "analysis/verdicts/verdicts.h"
#include "model/json/document_kind.h"
#include "model/json/run_json.h"
#include "store/history.h"
#include "store/journal.h"
#include "store/journal_replay.h"
#include "store/run_file.h"
#include "supervisor/jobs/partial_results.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "system/files/utf8_path.h"

#include <QTest>

#include <algorithm>

namespace keeping_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

namespace fs = std::filesystem;

Run notBegun() {
    Run run = quickRun();
    run.results.clear();
    run.findings.clear();
    return run;
}

PartialResults sampled(double value) {
    PartialResults partial;
    partial.update(sampleResult(listedRun(), gpuId, "compute.fp32", value));
    return partial;
}

} // namespace

class KeepingTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheFailureOfAWholeCaseLeavesItsPartialResult_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<bool>("headline");
        QTest::addColumn<bool>("kept");
        QTest::newRow("finished") << int(Status::Ok) << true << false;
        QTest::newRow("wrong") << int(Status::Wrong) << true << false;
        QTest::newRow("one size failed") << int(Status::Failed) << false << false;
        QTest::newRow("the device was reset") << int(Status::Failed) << true << true;
    }

    void onlyTheFailureOfAWholeCaseLeavesItsPartialResult() {
        QFETCH(int, status);
        QFETCH(bool, headline);
        QFETCH(bool, kept);
        PartialResults partial = sampled(1);
        partial.settle(
            {.localSize = partial.all().front()->localSize, .headline = headline, .status = Status(status)});
        QCOMPARE(!partial.all().empty(), kept);
    }

    void aJournalHoldsOnlyTheLatestPartialResults() {
        const Sandbox sandbox;
        const fs::path file = pathFromUtf8(sandbox.path("run.json").toStdString());
        Run run = notBegun();
        Journal journal(file);
        journal.save(run, sampled(100).all());
        const std::uintmax_t size = fs::file_size(journalOf(file));
        for (int value = 101; value <= 120; ++value)
            journal.save(run, sampled(value).all());
        QVERIFY(fs::file_size(journalOf(file)) < size + 500);
        QVERIFY(readFromHistory(file).results == std::vector{*sampled(120).all().front()});

        run.results.push_back(failedResult(run, gpuId, "compute.fp32", Status::Skipped, "No."));
        journal.save(run);
        QVERIFY(readFromHistory(journalOf(file)).results == run.results);
    }

    void aJournalThatAnotherMachineTookForAWreckBeginsAgain() {
        const Sandbox sandbox;
        const fs::path file = pathFromUtf8(sandbox.path("run.json").toStdString());
        Run run = notBegun();
        Journal journal(file);
        run.results.push_back(sampleResult(run, gpuId, "compute.fp32", 1));
        journal.save(run);
        replaceJournal(file, readJournal(journalOf(file), JournalPart::AfterCrash));
        run.results.push_back(sampleResult(run, gpuId, "memory.read", 2));
        journal.save(run);
        QVERIFY(readFromHistory(file).results == run.results);
    }

    void aStepOfManyResultsIsRecoveredAndRenamedWhole() {
        const Sandbox sandbox;
        const fs::path file = pathFromUtf8(sandbox.path("run.json").toStdString());
        Run run = notBegun();
        Journal journal(file);
        journal.save(run);
        for (int value = 1; value <= 401; ++value)
            run.results.push_back({.device = gpuId, .benchmark = "memory.read", .value = value});
        journal.save(run);
        QVERIFY(readFromHistory(file).results == run.results);

        const std::string renamed = reworded(toJson(run), {.name = "Fleet"});
        run.name = "Fleet";
        QVERIFY(runFromJson(renamed) == run);
    }

    void knowsWhatAFileHolds() {
        for (const char* text : {"", "{}", "5", "a,b\n1,2\n", "# \"clgauge-run\""})
            QVERIFY2(kindOfDocument(text) == DocumentKind::NotJson, text);
        QVERIFY(kindOfDocument("[1, 2]") == DocumentKind::OtherJson);
        QVERIFY(kindOfDocument(R"({"traceEvents": []})") == DocumentKind::Trace);
        QVERIFY(kindOfDocument(R"({"name": "clgauge-kernel", "format": "clgauge-run"})") ==
                DocumentKind::Run);
        QVERIFY(kindOfDocument(journalOpening(notBegun())) == DocumentKind::Journal);
    }

    void showsThePartOfASustainedRunAsPartial() {
        Run run = fullRun();
        std::erase_if(run.results,
                      [](const Result& result) { return result.benchmark != "compute.sustained"; });
        PartialResults partial;
        partial.update(run.results.front());
        run.results = {*partial.all().front(),
                       failedResult(run, gpuId, "compute.sustained", Status::Cancelled, "Stopped.")};
        const Series series = sampleCharts(run, {"compute.sustained"}).at(0).series.at(0);
        QCOMPARE(series.points.size(), run.results.front().samples.size());
        const std::string sentence = verdictsOf(run).at(0).sentence;
        QVERIFY(sentence.starts_with("Throughput falls") && sentence.find("partial") != std::string::npos);
    }

    void aRunGivesUpDetailOnlyWhereItsFileWouldNotOpen() {
        const Run whole = fullRun();
        const std::size_t size = toJson(whole).size();
        Run run = whole;
        fitInRunFile(run, size + size / 8);
        QVERIFY(run == whole);

        fitInRunFile(run, size - size / 4);
        QVERIFY(toJson(run).size() < size - size / 4);
        QCOMPARE(run.findings.back().kind, "detail-limited");
        QVERIFY(run.results.front() == whole.results.front());
        const Run read = runFromJson(toJson(run));
        QVERIFY(std::equal(
            read.results.begin(), read.results.end(), whole.results.begin(), whole.results.end(),
            [](const Result& a, const Result& b) { return a.value == b.value && a.interval == b.interval; }));
    }
};

QTEST_GUILESS_MAIN(KeepingTest)

} // namespace keeping_test

#include "keeping_test.moc"
