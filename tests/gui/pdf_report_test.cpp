#include "gui/pdf/pagination.h"
#include "gui/pdf/pdf_report.h"
#include "gui/style/theme.h"
#include "gui/window_driver.h"
#include "model/json/run_json.h"
#include "support/property_check.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"

#include <QLabel>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTextDocument>

namespace pdf_report_test {

using namespace clgauge;
using namespace clgauge::gui;
using namespace clgauge::test;

class PdfReportTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;

    template <class... Subject>
    QString problemOfSaving(const QString& name, const Subject&... subject) {
        std::optional<QString> problem;
        savePdf(
            subject..., sandbox_.path(name), this, [&](const QString& outcome) { problem = outcome; },
            Disclosure{.source = true});
        std::ignore = QTest::qWaitFor([&] { return problem.has_value(); }, 600'000);
        return problem.value_or("It never ended.");
    }

    QString poppler(const QString& program, const QStringList& arguments) {
        return sandbox_.run(arguments, QStandardPaths::findExecutable(program)).output;
    }

    /// Without white space, which depends on the fonts. What lies beyond a page's edge is not there.
    QString textOfPages(const QString& name) {
        return poppler("pdftotext", {"-raw", "-enc", "UTF-8", name, "-"}).remove(QRegularExpression("\\s"));
    }

private slots:
    void initTestCase() {
#ifndef __linux__
        if (QStandardPaths::findExecutable("pdftotext").isEmpty())
            QSKIP("Needs Poppler's programs");
#endif
    }

    void holdsAKernelsSourceOnlyWhereTheBoxIsTicked() {
        Run run = runOfOwnKernel();
        run.plan->kernel->setup.source += "// sourcemark\n";
        WindowDriver user(sandbox_);
        user.window().openFiles({sandbox_.write("whole.json", QByteArray::fromStdString(toJson(run)))});
        WindowDriver::waitUntil([&] { return user.column("Runs").value(0) == "whole.json"; }, "the run");
        for (const QString name : {"with.pdf", "without.pdf"}) {
            user.click("Export");
            WindowDriver::choose("PDF");
            if (name == "with.pdf")
                user.click("Include the kernel's source");
            user.answerFileDialog(sandbox_.path(name));
            user.waitForText("Saved " + name);
        }
        QVERIFY(textOfPages("with.pdf").contains("sourcemark"));
        QVERIFY(textOfPages("without.pdf").contains("blur.cl"));
        QVERIFY(!textOfPages("without.pdf").contains("sourcemark"));
    }

    void isTextAndVectorsOnWhiteUnderADarkTheme() {
        applyTheme(ThemeChoice::Dark);
        Run run = fullRun();
        run.name = "<b>Cooler</b>\xe2\x80\xae";
        QCOMPARE(problemOfSaving("run.pdf", std::make_shared<const Run>(run)), "");
        const QString text = textOfPages("run.pdf");
        for (const char* part : {"<b>Cooler</b>\\u202e", "20.0TFLOP/s", "Roofline:SampleGPU", "Workingset",
                                 "Timelineofatypicalbatch", "Linux6.1.0", "clgaugerun", "Page2of"})
            QVERIFY2(text.contains(part), part);
        QVERIFY(!sandbox_.read("run.pdf").contains("/Subtype /Image"));

        poppler("pdftoppm", {"-r", "20", "-f", "3", "-singlefile", "run.pdf", "page"});
        QVERIFY(
            qGray(QImage(sandbox_.path("page.ppm")).scaled(1, 1, {}, Qt::SmoothTransformation).pixel(0, 0)) >
            225);
        QCOMPARE(colours().theme, Theme::Dark);
    }

    void aWideHeatMapKeepsTheBestCellsNumber() {
        Run run = fullRun();
        run.results.clear();
        for (std::size_t x = 1; x <= 16; ++x) {
            for (const std::size_t y : {1U, 2U}) {
                const bool best = x == 8 && y == 1;
                Result result = sampleResult(run, gpuId, "kernel.stencil", best ? 4321 : 777);
                result.headline = best;
                result.localSize = {x, y};
                result.localSizeChoice = LocalSizeChoice::Sweep;
                run.results.push_back(result);
            }
        }
        QCOMPARE(problemOfSaving("map.pdf", std::make_shared<const Run>(run)), "");
        // Only in the map does it stand between its neighbours.
        QVERIFY(textOfPages("map.pdf").contains(QRegularExpression(R"(0\.7\d+.?4\.32.?0\.7)")));
    }

    void clipsNeitherManyColumnsNorALongSource() {
        std::vector<Source> sources;
        for (int index = 0; index < 12; ++index) {
            Run run = listedRun();
            run.results = {sampleResult(run, gpuId, "compute.fp32", 700 + index)};
            sources.push_back(sourceOf(std::make_shared<const Run>(run), "run" + std::to_string(index)));
        }
        QCOMPARE(problemOfSaving("many.pdf", compare(sources, everyDevice(sources)), Shown::Everything), "");
        const QString text = textOfPages("many.pdf");
        for (int index = 0; index < 12; ++index)
            QVERIFY(text.contains(QString("%1GFLOP/s±0.3%").arg(700 + index)));

        Run run = runOfOwnKernel();
        run.plan->kernel->setup.source += "// " + std::string(15000, 'w') + "the-end\n";
        QCOMPARE(problemOfSaving("long.pdf", std::make_shared<const Run>(run)), "");
        const QString source = textOfPages("long.pdf");
        QVERIFY(source.count('w') >= 15000 && source.contains("the-end"));
    }

    void saysWhyItCannotBeWritten() {
        QVERIFY(problemOfSaving("none/a.pdf", std::make_shared<const Run>(quickRun()))
                    .contains("there is no folder"));
    }

    void pagesHoldEachStripOnceAndNeverOverflow() {
        QVERIFY(holds([] {
            std::vector<Strip> strips(*rc::gen::inRange<std::size_t>(1, 80));
            for (Strip& strip : strips)
                strip = {1.0 + *rc::gen::inRange(0, 60), [](QPainter&) {}, *rc::gen::arbitrary<bool>()};
            std::size_t next = 0;
            for (const std::vector<std::size_t>& page : paginate(strips, 100)) {
                double height = 0;
                for (const std::size_t index : page) {
                    RC_ASSERT(index == next++);
                    height += strips[index].height;
                }
                RC_ASSERT(height > 0 && height <= 100);
            }
            RC_ASSERT(next == strips.size());
        }));
    }

    void aRowMovesWholeToTheNextPageUnderItsHead() {
        const auto paint = [](QPainter&) {};
        const std::vector<Strip> strips{
            {10, paint, true}, {60, paint, false, 0, 1}, {20, paint, true, 0, 1}, {20, paint, false, 0, 1}};
        QVERIFY((paginate(strips, 100) == std::vector<std::vector<std::size_t>>{{0, 1}, {0, 2, 3}}));
    }

    void labelsAndTipsShowMarkupAndControlsAsText() {
        const QString text = QString("<img src=x><b>a</b>&amp;\x1b") + QChar(0x202e);
        const QString shown = "<img src=x><b>a</b>&amp;\\x1b\\u202e";
        QTextDocument tip;
        tip.setHtml(plainTip(text));
        QCOMPARE(tip.toPlainText(), shown);
        const std::unique_ptr<QLabel> label(paragraph(text));
        QCOMPARE(label->text(), shown);
        QCOMPARE(label->textFormat(), Qt::PlainText);
    }

public:
    static void initMain() {
        prepareForWindows();
    }
};

QTEST_MAIN(PdfReportTest)

} // namespace pdf_report_test

#include "pdf_report_test.moc"
