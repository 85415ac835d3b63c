#include "gui/compare/compare_page.h"
#include "gui/compare/compared_columns.h"
#include "gui/plots/chart_view.h"
#include "gui/style/plain_text.h"
#include "model/json/run_json.h"
#include "support/changed_runs.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QTest>
#include <QTreeWidget>

namespace compare_page_test {

using namespace clgauge;
using namespace clgauge::gui;
using namespace clgauge::test;

namespace {

/// The Compare page of a window that has opened these runs, as a.json, b.json and so on.
struct Comparing {
    explicit Comparing(const std::vector<Run>& runs) {
        const std::size_t before = driver.workspace().records().size();
        for (std::size_t index = 0; index < runs.size(); ++index) {
            const QString name = QString("%1.json").arg(static_cast<char>('a' + index));
            driver.window().openFiles({sandbox.write(name, QByteArray::fromStdString(toJson(runs[index])))});
            WindowDriver::waitUntil([&] { return driver.workspace().records().size() > before + index; },
                                    name);
        }
        driver.click("Compare");
    }

    QStringList titles() const {
        const auto* page = driver.find<ComparePage>();
        WindowDriver::waitUntil([&] { return page->comparison() != nullptr; }, "a comparison");
        QStringList titles;
        for (const ComparisonColumn& column : page->comparison()->columns)
            titles << QString::fromStdString(column.title);
        return titles;
    }

    /// In the open picker: the first run that the search leaves, or one of its devices.
    void toggle(const QString& search, int device = -1) const {
        driver.type("Search runs", search);
        auto* tree = driver.find<QTreeWidget>("Runs and devices");
        QTreeWidgetItem* run = tree->itemAt(40, 4);
        const QRect box = tree->visualItemRect(device < 0 ? run : run->child(device));
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, {box.left() + 10, box.center().y()});
    }

    Sandbox sandbox;
    WindowDriver driver{sandbox};
};

RunRecord recordOf(int id, RunRecord::Source source, int hour, const std::string& device,
                   const char* subject = "") {
    return {.id = id,
            .source = source,
            .summary = {.subject = subject, .devices = {{device}}},
            .started = QDateTime(QDate(2026, 1, 31), QTime(hour, 0))};
}

} // namespace

class ComparePageTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheConclusionTheVerdictsAndTheCharts() {
        const Comparing page({fullRun(), slowed(fullRun(), gpuId, 0.1, "memory.copy")});
        page.driver.waitForText("Sample GPU (b.json) is slower than Sample GPU (a.json) in 1 of");
        QCOMPARE(page.driver.column("Compared results", 2).first(), "20.0 TFLOP/s, same");
        page.driver.click("Differences only");
        QCOMPARE(page.driver.column("Compared results", 2), QStringList{"765 GB/s, 10% slower"});
        QCOMPARE(page.driver.find<ComparePage>()->shown(), Shown::DifferencesOnly);
        for (const auto& [tab, title] : {std::pair{"Figures", "Memory copy"},
                                         {"Work-groups", "Memory copy by local size"},
                                         {"Rooflines", "Rooflines"},
                                         {"Ratios", "Compute"}}) {
            page.driver.click(tab);
            QCOMPARE(page.driver.find<ChartView>()->chart().title, title);
        }
        page.driver.click("Curves");
        page.driver.waitForText("These runs hold no curve");
    }

    void showsTheMarksOfBothRuns() {
        Run before = runOfOwnKernel();
        Run after = before;
        for (Result& result : before.results)
            result.marks = {Mark::Drifting};
        for (Result& result : after.results)
            result.marks = {Mark::NoOutput};
        const Comparing page({before, after});
        page.driver.waitForText("Do not rely on blur: it changed no buffer.");
        QVERIFY(page.driver.column("Compared results", 0).first().endsWith("baseline (drifting)"));
        QVERIFY(page.driver.column("Compared results", 2).first().endsWith("not comparable (no output)"));
    }

    void picksDevicesOfAnyRunAndABaseline() {
        Run later = quickRun();
        later.name = "<b>New</b> & improved";
        const Comparing page({quickRun(), later});
        page.driver.click("Choose devices…");
        page.driver.click("Uncheck all");
        page.toggle("improved", 1);
        page.toggle("h100");
        page.toggle("a.json", 1);
        page.driver.click("Compare");
        QCOMPARE(page.titles(), QStringList({"Sample CPU (<b>New</b> & improved)", "NVIDIA H100 80GB HBM3",
                                             "Sample CPU (a.json)"}));
        page.driver.click("Baseline");
        WindowDriver::choose("NVIDIA H100");
        page.driver.waitForText("Sample CPU (<b>New</b> & improved) is slower than NVIDIA H100");

        QHeaderView* header = page.driver.find<QHeaderView>("Compared devices");
        emit header->customContextMenuRequested({header->sectionViewportPosition(1) + 5, 5});
        WindowDriver::choose("Remove");
        QCOMPARE(page.driver.column("Compared results", 1).first(), "400 GFLOP/s, same");
    }

    void comparesCapabilitiesOfRunsThatOnlyList() {
        const Comparing page({listedRun()});
        page.driver.click("Compare their capabilities");
        const qsizetype all = page.driver.column("Compared capabilities").size();
        page.driver.click("Differences only");
        const QAbstractItemModel* model = page.driver.find<QTreeView>("Compared capabilities")->model();
        QVERIFY(model->rowCount() < all);
        const QModelIndex units =
            model->match(model->index(0, 0), Qt::DisplayRole, "Compute units", 1, Qt::MatchRecursive)
                .value(0);
        QCOMPARE(units.siblingAtColumn(2).data().toString(), "8");
    }

    void letsGoOfARunThatIsClosed() {
        Comparing page({quickRun(), quickRun()});
        page.driver.click("Baseline");
        WindowDriver::choose("Sample GPU (b.json)");
        for (const char* expected : {"Sample CPU is slower than Sample GPU", "Nothing to compare yet"}) {
            page.driver.workspace().library().close(page.driver.workspace().records().back().id);
            page.driver.waitForText(expected);
        }
        QVERIFY(page.driver.find<ComparePage>()->comparison() == nullptr);
    }

    void startsWithTheNewestRunAgainstItsLikeOrTheReferences() {
        using Kind = RunRecord::Source;
        std::vector records{recordOf(1, Kind::Reference, 1, "h100")};
        QVERIFY(usualComparison(records).empty());
        records.push_back(recordOf(2, Kind::History, 2, "gpu", "Quick suite"));
        QVERIFY(usualComparison(records) == ChosenDevices({{2, "gpu"}, {1, "h100"}}));
        records.push_back(recordOf(3, Kind::History, 3, "gpu", "FP32"));
        records.push_back(recordOf(4, Kind::History, 4, "cpu", "Quick suite"));
        records.push_back(recordOf(5, Kind::History, 5, "gpu", "Quick suite"));
        records.push_back(recordOf(6, Kind::History, 6, "gpu", "Quick suite"));
        records.back().state = RunRecord::State::Measuring;
        QVERIFY(usualComparison(records) == ChosenDevices({{2, "gpu"}, {5, "gpu"}}));
    }

    void neverPicksARunThatWasCutShortAsTheBaseline() {
        using Kind = RunRecord::Source;
        using State = RunRecord::State;
        for (const State state : {State::Interrupted, State::Stopped, State::Failed}) {
            std::vector records{recordOf(1, Kind::Reference, 1, "h100"),
                                recordOf(2, Kind::History, 2, "gpu")};
            records[1].state = state;
            QCOMPARE(usualComparison(records).front().record, 1);
            records.push_back(recordOf(3, Kind::History, 3, "gpu"));
            QVERIFY(usualComparison(records) == ChosenDevices({{3, "gpu"}, {1, "h100"}}));
            QCOMPARE(partnersOf(records[2], records).back()->id, 2);
            QCOMPARE(comparisonOf(records[2], records[1]).front().record, 3);
            records[1].source = records[2].source = Kind::File;
            QCOMPARE(usualComparison(records).front().record, 3);
        }
    }

    void asksWhatToCompareWithAndFoldsWhatOnlyThatHas() {
        const Comparing page({quickRun()});
        page.driver.click("Results");
        page.driver.click("Compare with…");
        QVERIFY(page.driver.column("Runs to compare with").contains("Its own devices"));
        page.driver.type("Search runs", "h100");
        page.driver.click("Compare");
        QCOMPARE(page.titles(), QStringList({"NVIDIA H100 80GB HBM3", "Sample GPU", "Sample CPU"}));
        QVERIFY(!page.driver.column("Compared results", 1).contains("not run"));
        const QString rest = toQt(describeUnshared(*page.driver.find<ComparePage>()->comparison()));
        page.driver.click("Show " + rest);
        QCOMPARE(page.driver.column("Compared results", 1).last(), "not run");
    }

    void opensASavedComparisonAsItWas() {
        Comparing page({});
        const Run before = inRounds(quickRun());
        Comparison saved = compare(
            {sourceOf(std::make_shared<const Run>(slowed(before, gpuId, 0.1, "memory.read")), "new.json"),
             sourceOf(std::make_shared<const Run>(before), "old.json")},
            {{0, gpuId}, {1, gpuId}}, 1);
        saved.limit = 0.05;
        exportComparison(saved, toPath(page.sandbox.path("saved.json")), Shown::DifferencesOnly);
        page.driver.click("Inspect");
        page.driver.window().openFiles({page.sandbox.path("saved.json")});
        page.driver.waitForText("Failed, with a limit of 5%");
        QCOMPARE(page.driver.column("Compared results", 0), QStringList{"810 GB/s, 10% slower"});
        QCOMPARE(commandFor(*page.driver.find<ComparePage>()->comparison()), commandFor(saved));
    }

    void searchesCapabilities() {
        const Comparing page({quickRun()});
        page.driver.click("Capabilities");
        page.driver.type("Search capabilities", "max_compute UNITS");
        const QAbstractItemModel* model = page.driver.find<QTreeView>("Compared capabilities")->model();
        QVERIFY(model->rowCount() == 1 && model->rowCount(model->index(0, 0)) == 1);
        QCOMPARE(model->index(0, 0, model->index(0, 0)).data().toString(), "Compute units");
        page.driver.type("Search capabilities", "no such thing");
        page.driver.waitForText("Nothing matches");
    }

    void modelsKeepQtsContract() {
        const std::vector<Source> sources{sourceOf(std::make_shared<const Run>(quickRun()))};
        const auto comparison = std::make_shared<const Comparison>(compare(sources, everyDevice(sources)));
        FigureModel results;
        CapabilitiesModel capabilities;
        const QAbstractItemModelTester first(&results), second(&capabilities);
        for (const auto& shown : {comparison, std::shared_ptr<const Comparison>(), comparison}) {
            results.setTable(figuresOf(shown, Shown::Everything, true));
            capabilities.setComparison(shown, Shown::DifferencesOnly, {});
        }
        QVERIFY(results.rowCount() == 5 && capabilities.columnCount() == 3);
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(ComparePageTest)

} // namespace compare_page_test

#include "compare_page_test.moc"
