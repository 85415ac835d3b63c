// Times the timeline's opening in the real window with a million events, its redraw at every zoom, and gives
// the process's peak memory. It asserts nothing: docs/performance.md holds the figures. Given the name of a
// run file, it writes those events there instead, for trying by hand.
#include "window_driver.h"

#include "gui/plots/events_model.h"
#include "gui/plots/timeline_browser.h"
#include "gui/plots/timeline_view.h"
#include "rules/statistics.h"
#include "support/sample_runs.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTableView>
#include <QThread>
#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <random>

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr std::uint32_t eventCount = 1'000'000;

/// Upload, kernel and download in turn, spread over the queues, with lengths and pauses of many scales.
Result busyResult(const Run& run, QueueMode mode, std::uint32_t events) {
    Result result = sampleResult(run, gpuId, "queue.pipeline", 1);
    result.queue = mode;
    result.events.clear();
    result.events.reserve(events);
    std::mt19937 random(1);
    std::lognormal_distribution<double> nanoseconds(8, 1.2);
    const auto draw = [&] { return Nanoseconds(std::llround(nanoseconds(random))); };
    std::vector<Nanoseconds> clocks(mode.outOfOrder ? 8 : mode.queues);
    for (std::uint32_t index = 0; index < events; ++index) {
        const auto stream = static_cast<std::uint32_t>(index % clocks.size());
        Event event{.queue = mode.outOfOrder ? 0 : stream,
                    .kind = static_cast<CommandKind>(index % 3),
                    .queued = clocks[stream]};
        event.submitted = *event.queued + draw();
        event.started = *event.submitted + draw();
        event.ended = clocks[stream] = event.started + draw();
        result.events.push_back(event);
    }
    return result;
}

gui::SharedRun millionEvents() {
    auto run = std::make_shared<Run>(listedRun());
    for (const QueueMode mode :
         {QueueMode::inOrder(), QueueMode::unordered(), QueueMode::multi(4), QueueMode::multi(8)})
        run->results.push_back(busyResult(*run, mode, eventCount / 4));
    return run;
}

double millisecondsFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace

int main(int argc, char** argv) {
    prepareForWindows();
    const QApplication application(argc, argv);
    if (argc > 1) {
        exportRun(*millionEvents(), gui::toPath(QApplication::arguments().at(1)));
        return 0;
    }
    const Sandbox sandbox;
    WindowDriver user(sandbox);
    user.window().resize(1920, 1080);
    user.workspace().library().addOpened(millionEvents(), "million.json");
    user.press(Qt::CTRL | Qt::Key_L);
    // The longest that the window's thread is kept from its events is what a user feels.
    double longestPause = 0;
    const double opening = millisecondsFor([&] {
        longestPause = millisecondsFor([&] { user.click("Timeline"); });
        const auto* browser = user.find<gui::TimelineBrowser>();
        for (bool more = true; more; QThread::msleep(1)) {
            more = browser->layingOut();
            longestPause = std::max(longestPause, millisecondsFor([] { QCoreApplication::processEvents(); }));
        }
    });
    fmt::print(
        "Opening the timeline, table and histogram: {:.0f} ms; the window's longest pause: {:.0f} ms\n",
        opening, longestPause);
    auto* table = user.find<QTableView>("Events");
    fmt::print("Sorting {} events: {:.0f} ms\n", table->model()->rowCount(),
               millisecondsFor([&] { table->sortByColumn(gui::EventsModel::Running, Qt::DescendingOrder); }));

    auto* view = user.find<gui::TimelineView>();
    const double length = view->view().high;
    fmt::print("Redraws of {} x {} pixels and the overview, 20 at each zoom\n{:>12} {:>10} {:>11}\n",
               view->viewport()->width(), view->viewport()->height(), "zoom", "median ms", "slowest ms");
    for (double zoom = 1; length / zoom > 20; zoom *= 2) {
        std::vector<double> times;
        for (int place = 0; place < 20; ++place) {
            const double low = length / 8 * place / 20;
            view->setView({low, low + length / zoom});
            times.push_back(millisecondsFor([&] { view->parentWidget()->repaint(); }));
        }
        fmt::print("{:>12.0f} {:>10.2f} {:>11.2f}\n", zoom, median(times), percentile(times, 1));
    }
    uv_rusage_t usage{};
    uv_getrusage(&usage);
    fmt::print("Peak memory: {} MB\n", usage.ru_maxrss * 1024 / 1'000'000);
}
