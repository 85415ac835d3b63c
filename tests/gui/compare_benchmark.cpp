// Times the Compare page from the opening of the given run files to its first picture, and each of its views.
#include "gui/compare/compare_page.h"
#include "window_driver.h"

#include <QApplication>
#include <QElapsedTimer>

#include <cstdio>

using namespace clgauge::gui;
using namespace clgauge::test;

int main(int count, char** values) {
    prepareForWindows();
    const QApplication application(count, values);
    const QStringList files = QApplication::arguments().mid(1);
    if (files.size() < 2) {
        std::fputs("Usage: compare-benchmark A.json B.json...\n", stderr);
        return 2;
    }
    const Sandbox sandbox;
    WindowDriver driver(sandbox);
    driver.waitUntilIdle();
    const auto timed = [&](const char* what, const std::function<void()>& step) {
        QElapsedTimer clock;
        clock.start();
        step();
        QCoreApplication::processEvents();
        driver.window().grab();
        std::printf("%-24s %6lld ms\n", what, static_cast<long long>(clock.elapsed()));
    };
    timed("Open and compare", [&] {
        const auto expected = std::ssize(driver.workspace().records()) + files.size();
        driver.window().openFiles(files);
        // Each file that arrives turns the window to its results.
        WindowDriver::waitUntil([&] { return std::ssize(driver.workspace().records()) == expected; },
                                "the files");
        driver.click("Compare");
        const auto* page = driver.find<ComparePage>();
        WindowDriver::waitUntil(
            [&] { return page->comparison() && std::ssize(page->comparison()->sources) == files.size(); },
            "every run");
    });
    for (const char* view : {"Figures", "Rooflines", "Ratios", "Capabilities", "Differences only", "Speed"})
        timed(view, [&] { driver.click(view); });
    return 0;
}
