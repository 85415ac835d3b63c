// Times the window on a history of many copies of one run file, in a temporary folder.

#include "window_driver.h"

#include "analysis/sheets/trend_chart.h"
#include "store/history.h"
#include "text/lists.h"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>

#include <QDateTime>
#include <cstdio>

using namespace clgauge;
using namespace clgauge::test;

namespace {

void timed(const char* what, const std::function<void()>& act) {
    QElapsedTimer timer;
    timer.start();
    act();
    std::printf("%-58s %7lld ms\n", what, static_cast<long long>(timer.elapsed()));
    std::fflush(stdout);
}

/// Links take no room, and each is still opened and read like a file of its own.
void fill(const QString& folder, const QString& run, int count) {
    QDir().mkpath(folder);
    const std::filesystem::path first = gui::toPath(folder + "/run-0.json");
    std::filesystem::copy_file(gui::toPath(run), first);
    for (int copy = 1; copy < count; ++copy)
        std::filesystem::create_hard_link(first,
                                          gui::toPath(QString("%1/run-%2.json").arg(folder).arg(copy)));
}

std::unique_ptr<WindowDriver> listedWindow(const Sandbox& sandbox, int count) {
    auto user = std::make_unique<WindowDriver>(sandbox);
    WindowDriver::waitUntil([&] { return user->column("Runs").size() >= count; }, "the runs");
    user->window().repaint();
    return user;
}

/// As if the run had been made every hour before.
void timeTrends(const Run& run, int count) {
    std::vector<RunSummary> past(static_cast<std::size_t>(count), summarise(run));
    QDateTime time = QDateTime::fromString(QString::fromStdString(run.environment.started), Qt::ISODate);
    for (RunSummary& summary : past) {
        time = time.addSecs(-3600);
        summary.started = time.toString(Qt::ISODate).toStdString();
    }
    timed("Work out a device's trends, and chart one", [&] {
        const DeviceTrends all = deviceTrends(run, run.devices.at(past.front().devices.at(0).index),
                                              mapped(past, [](const RunSummary& one) { return &one; }));
        trendChart(all, all.trends.at(0), 0);
    });
}

} // namespace

int main(int argc, char** argv) {
    prepareForWindows();
    const QApplication application(argc, argv);
    const int count = argc > 2 ? QApplication::arguments().at(2).toInt() : 1000;
    if (argc < 2 || count < 20) {
        std::fputs("Usage: history-benchmark RUN.json [COPIES, at least 20]\n", stderr);
        return 2;
    }
    try {
        const Sandbox sandbox;
        fill(historyFolderOf(sandbox), QApplication::arguments().at(1), count);
        std::unique_ptr<WindowDriver> user;
        timed("Open the window and list them, never seen before",
              [&] { user = listedWindow(sandbox, count); });
        user.reset();
        timed("Read each once, as the window does in the background", [&] {
            History history(gui::toPath(historyFolderOf(sandbox)));
            history.scan();
            while (history.readNext()) {
            }
        });
        timed("Open the window and list them", [&] { user = listedWindow(sandbox, count); });
        timed("Search for a letter", [&] {
            user->type("Search runs", "e");
            user->window().repaint();
        });
        timed("Show one", [&] {
            user->clickCell("Runs", 1);
            user->find<QWidget>("Copy as picture");
            user->window().repaint();
        });
        timeTrends(readFromHistory(gui::toPath(QApplication::arguments().at(1))), count);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
