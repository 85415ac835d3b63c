#include "analysis/timeline/timeline_marks.h"
#include "analysis/timeline/timeline_phases.h"
#include "support/property_check.h"
#include "support/sample_runs.h"

#include <algorithm>

namespace timeline_test {

using namespace clgauge;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

Run runOf(std::vector<Event> events) {
    Run run = listedRun();
    run.results.push_back(sampleResult(run, gpuId, "compute.fp32", 1));
    run.results.back().events = std::move(events);
    return run;
}

Event ran(int from, int to, std::uint32_t queue = 0) {
    return {.queue = queue, .started = Nanoseconds(from), .ended = Nanoseconds(to)};
}

Track trackOf(const Run& run, bool stackWaiting = false) {
    return timelineOf(run, {.device = gpuId, .benchmark = "compute.fp32", .stackWaiting = stackWaiting})
        .tracks.at(0);
}

/// A build, then "blur" twice with a wait for them, and "sum", which needs both. Its clock starts at 1 s.
CommandTrace programTrace() {
    const auto span = [](std::uint32_t lane, std::uint32_t label, std::uint32_t launch, int from, int to) {
        return TracedCommand{.lane = lane,
                             .label = label,
                             .launch = launch,
                             .started = 1s + from * 1ms,
                             .ended = 1s + to * 1ms};
    };
    return {.title = "program",
            .lanes = {"Host", "Queue 1", "Queue 2"},
            .labels = {{Activity::Build, "clBuildProgram"},
                       {Activity::Kernel, "blur", "local 16x16"},
                       {Activity::Wait, "clFinish"},
                       {Activity::Kernel, "=sum"}},
            .commands = {span(0, 0, 0, 0, 40), span(2, 1, 1, 40, 50), span(2, 1, 2, 60, 90),
                         span(0, 2, 0, 41, 90), span(2, 3, 1, 99, 100)},
            .dependencies = {{4, 1}, {4, 2}, {4, 77}}};
}

TimelineLayout layoutOf(const Timeline& timeline) {
    return TimelineLayout::whole(
        timeline, 1000, {[](const std::string& text) { return 6.0 * static_cast<double>(text.size()); }, 14});
}

QStringList wordsIn(const std::vector<Shape>& shapes, Look look) {
    QStringList words;
    for (const Shape& shape : shapes) {
        if (const auto* lettering = std::get_if<Lettering>(&shape.form); lettering && shape.look == look)
            words << QString::fromStdString(lettering->text);
    }
    return words;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void showsAProgramWithItsHostAndNamedKernels() {
        const Timeline timeline = timelineOf({programTrace(), CommandTrace{}});
        QCOMPARE(timeline.tracks.size(), 1U);
        const Track& track = timeline.tracks[0];
        QCOMPARE(track.length, 100ms);
        QCOMPARE(track.trace.summary, "3 commands in 60.0 ms");
        QCOMPARE(track.lanes.size(), 2U);
        QCOMPARE(track.lanes[1].title, "Queue 2");
        QCOMPARE(timeline.shown, (std::vector{Activity::Kernel, Activity::Build, Activity::Wait}));
        QCOMPARE(describeCommand(track, 3), "clFinish\nHost, no. 4\nStarts at 41.0 ms\nTakes 49.0 ms");
        QVERIFY(describeCommand(track, 2).starts_with("blur, launch 2\nlocal 16x16\nQueue 2"));
        QVERIFY(describeCommand(track, 4).ends_with("Waited for no. 2 and 3"));
        QCOMPARE(longestNamed(timeline, "blur"), (CommandRef{0, 2}));
        QCOMPARE(phaseHistogram(track, CommandPhase::Running, 0, "blur").guides.at(0).at, 20e6);
    }

    void stepsToTheNearestCommandOfTheNextRow() {
        const Timeline timeline = timelineOf({programTrace(), programTrace()});
        QCOMPARE(commandAcross(timeline, {0, 3}, 1), (CommandRef{0, 2}));
        QCOMPARE(commandAcross(timeline, {0, 4}, 1), (CommandRef{1, 3}));
        QCOMPARE(commandAcross(timeline, {1, 0}, -1), (CommandRef{0, 1}));
        QVERIFY(!commandAcross(timeline, {0, 0}, -1) && !commandAcross(timeline, {1, 1}, 1));
    }

    void labelsTheBarsThatHaveRoom() {
        const Timeline timeline = timelineOf({programTrace()});
        QCOMPARE(
            wordsIn(layoutOf(timeline).draw(0).clipped, Look::Inscription),
            (QStringList{"clBuildProgram, 40.0 ms", "clFinish, 49.0 ms", "blur, 10.0 ms", "blur, 30.0 ms"}));
    }

    void theRulerCountsOnlyTheDevicesTime() {
        const Timeline timeline = timelineOf({programTrace()});
        const Drawing drawing = drawMarked(layoutOf(timeline), 0, {.ruler = TimelineRuler{0, 20ms, 70ms}});
        QCOMPARE(wordsIn(drawing.front, Look::Reading), QStringList{"50.0 ms, device busy 40%"});
    }

    void coveredTimeCountsOverlapsOnce() {
        QVERIFY(holds([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& spans, std::uint8_t from,
                         std::uint8_t length) {
            std::vector<Event> events{ran(0, 0)};
            for (const auto& [start, lasting] : spans)
                events.push_back(ran(start, start + lasting % 16));
            int covered = 0;
            for (int time = from; time < from + length; ++time)
                covered += std::any_of(events.begin(), events.end(),
                                       [&](const Event& event) {
                                           return event.started.count() <= time && time < event.ended.count();
                                       })
                               ? 1
                               : 0;
            RC_ASSERT(
                timeCovered(trackOf(runOf(events)).running, Nanoseconds(from), Nanoseconds(from + length))
                    .count() == covered);
        }));
    }

    void mergedCommandsArePaleWhereTheDeviceMostlyIdles() {
        const auto opacityWith = [](int length) {
            std::vector<Event> events;
            for (int start = 0; start < 1'000'000; start += 100)
                events.push_back(ran(start, start + length));
            const Timeline timeline = timelineOf(runOf(events), {gpuId, "compute.fp32"});
            return layoutOf(timeline).draw(0).clipped.back().opacity;
        };
        QCOMPARE(opacityWith(100), 1.0);
        QVERIFY(opacityWith(5) < 0.4);
    }

    void copiesTheCommandsOfASpanAndNoFormula() {
        QCOMPARE(tabbedData(timelineOf({programTrace()}), 95ms, 100ms),
                 "Track\tNo.\tName\tLane\tStart (ns)\tQueued (ns)\tSubmitted (ns)\tRunning (ns)\tDetails\n"
                 "program\t5\t'=sum\tQueue 2\t99000000\t\t\t1000000\t\n");
    }

    void stacksOnlyTheCommandsThatOverlapOnOneQueue() {
        const Run run = runOf({ran(100, 200), ran(150, 300), ran(200, 250), ran(100, 300, 1)});
        const Track track = trackOf(run);
        QCOMPARE(track.length, 200ns);
        QCOMPARE(track.lanes.at(0).rows.size(), 2U);
        QCOMPARE(track.lanes.at(1).rows.size(), 1U);
        QCOMPARE(track.places.at(1).row, 1U);
        QCOMPARE(track.places.at(2).row, 0U);
        QCOMPARE(track.trace.summary, "4 commands in 200 ns, timestamps overlap 2.5 times");
    }

    void stacksWaitingCommandsOnRequest() {
        std::vector<Event> events{ran(10, 20), ran(20, 30)};
        for (Event& event : events) {
            event.queued = 0ns;
            event.submitted = 4ns;
        }
        const Run run = runOf(events);
        QCOMPARE(trackOf(run).lanes.at(0).rows.size(), 1U);
        const TimelineRow second = trackOf(run, true).lanes.at(0).rows.at(1);
        QCOMPARE(blocksIn(second, Activity::Queued, 0ns, 30ns, 1ns).at(0).to, 4ns);
        QCOMPARE(blocksIn(second, Activity::Submitted, 0ns, 30ns, 1ns).at(0).to, 20ns);
        QCOMPARE(eventAt(second, 2ns, 0ns), 1U);
    }

    void boundsTheRowsOfALane() {
        const Run run = runOf(std::vector<Event>(1000, ran(0, 10)));
        QCOMPARE(trackOf(run).lanes.at(0).rows.size(), Lane::mostRows);
    }

    void putsEveryModeOnOneScale() {
        const Run run = fullRun();
        const Timeline timeline = timelineOf(run, {gpuId, "queue.overlap"});
        QCOMPARE(timeline.tracks.size(), 5U);
        QCOMPARE(timeline.tracks.back().lanes.size(), 8U);
        QCOMPARE(timeline.tracks.back().trace.commands.size(), 8U);
        QVERIFY(timeline.length > 3 * timeline.tracks.back().length);
        QCOMPARE(timelineOf(run, {gpuId, "queue.overlap", QueueMode::multi(2)}).tracks.size(), 1U);
    }

    void saysWhyThereIsNone() {
        Run run = runOf({});
        run.results.back().marks = {Mark::TimerDistrusted};
        const Timeline timeline = timelineOf(run, {gpuId, "compute.fp32"});
        QVERIFY(timeline.tracks.empty());
        QVERIFY(timeline.caption.find("cannot be trusted") != std::string::npos);
    }

    void mergedBlocksAreFewAndLoseNoCommand() {
        QVERIFY(holds([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& steps,
                         std::uint16_t coarseness) {
            std::vector<Event> events{ran(0, 1)};
            for (const auto& [pause, length] : steps) {
                const auto start = static_cast<int>(events.back().ended.count()) + pause;
                events.push_back(ran(start, start + length));
            }
            const Run run = runOf(events);
            const Track track = trackOf(run);
            const Nanoseconds resolution(coarseness % 2000 + 1);
            const TimelineRow& row = track.lanes.at(0).rows.at(0);
            const std::vector<Block> blocks = blocksIn(row, Activity::Kernel, 0ns, track.length, resolution);
            RC_ASSERT(std::ssize(blocks) <= 2 * (track.length / resolution) + 1);
            for (const Event& event : events) {
                const bool wide = event.ended - event.started >= resolution;
                RC_ASSERT(std::any_of(blocks.begin(), blocks.end(), [&](const Block& block) {
                    return block.from <= event.started && event.ended <= block.to && !(wide && block.several);
                }));
            }
        }));
    }

    void findsTheNearestCommandWithinTolerance() {
        const Run run = runOf({ran(0, 10), ran(30, 40)});
        const TimelineRow row = trackOf(run).lanes.at(0).rows.at(0);
        QCOMPARE(eventAt(row, 12ns, 3ns), 0U);
        QCOMPARE(eventAt(row, 21ns, 20ns), 1U);
        QVERIFY(!eventAt(row, 20ns, 3ns));
    }

    void followsDependenciesBothWays() {
        std::vector<Event> events{ran(0, 10), ran(10, 20, 1), ran(10, 30, 2)};
        events[1].after = events[2].after = 0;
        const Run run = runOf(events);
        QCOMPARE(dependantsOf(trackOf(run), 0), (std::vector<std::uint32_t>{1, 2}));
        QVERIFY(describeCommand(trackOf(run), 2).ends_with("Waited for no. 1"));
    }

    void histogramCountsEveryCommandAndMarksThePercentiles() {
        std::vector<Event> events;
        for (int length = 0; length <= 100; ++length)
            events.push_back(ran(1000 * length, 1001 * length));
        const Run run = runOf(events);
        const Chart chart = phaseHistogram(trackOf(run), CommandPhase::Running, 0);
        double counted = 0;
        for (const ChartPoint& bar : chart.series.at(0).points)
            counted += bar.y;
        QCOMPARE(counted, 101.0);
        QCOMPARE(chart.guides.at(0).at, 50.0);
        QCOMPARE(chart.guides.at(2).at, 99.0);
        QVERIFY(phaseHistogram(trackOf(run), CommandPhase::Queued, 0).empty());
    }
};

QTEST_GUILESS_MAIN(TimelineTest)

} // namespace timeline_test

#include "timeline_test.moc"
