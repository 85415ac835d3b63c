#include "model/json/recording_consistency.h"

#include "model/json/json_mapping.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

namespace clgauge {
namespace {

// Thirty years. Sums of a few such times still fit.
constexpr Nanoseconds longestRecordedTime{1'000'000'000'000'000'000};

void expectRecordedTimes(std::initializer_list<Nanoseconds> times) {
    for (const Nanoseconds time : times)
        json::expect(time >= Nanoseconds{} && time <= longestRecordedTime,
                     "has a time that is negative or too large");
}

/// A device's clock may put a moment just before the program's start.
void expectRecordedMoments(std::initializer_list<Nanoseconds> moments) {
    json::expect(std::is_sorted(moments.begin(), moments.end()), "has timestamps that are out of order");
    json::expect(*moments.begin() >= -longestRecordedTime && *(moments.end() - 1) <= longestRecordedTime,
                 "has a time that is too large");
}

void expectRecordedSizes(const LocalSize& global, const LocalSize& local) {
    json::expect(global.size() <= 3 && local.size() <= 3, "has a size of more than three dimensions");
}

void checkPart(const std::string& path, const auto& check) {
    try {
        check();
    } catch (json::Mismatch& mismatch) {
        mismatch.path.insert(0, path);
        throw;
    }
}

void checkEachRecorded(const char* key, const auto& list, std::size_t most, const auto& check) {
    if (list.size() > most)
        throw json::Mismatch{fmt::format("has more than the limit of {} items", most),
                             std::string("/") + key};
    for (std::size_t index = 0; index < list.size(); ++index)
        checkPart(fmt::format("/{}/{}", key, index), [&] { check(list[index]); });
}

} // namespace

void checkConsistency(const Recording& recording) {
    constexpr std::size_t mostDevices = 1000;
    constexpr std::size_t mostRows = 1'000'000;
    const auto expectDevice = [&](std::uint32_t device) {
        json::expect(device < recording.devices.size(), "names a device that is not listed");
    };
    Nanoseconds sum{};
    const auto addUp = [&](Nanoseconds total) {
        expectRecordedTimes({total});
        expectRecordedTimes({sum += total});
    };
    const IdleTime& idle = recording.idle;
    checkPart("/program", [&] { expectRecordedTimes({recording.program.elapsed}); });
    checkPart("/busy_ns", [&] { expectRecordedTimes({recording.busy}); });
    checkPart("/idle", [&] {
        expectRecordedTimes({idle.building, idle.firstLaunches, idle.settingUp, idle.waiting, idle.enqueueing,
                             idle.before, idle.between, idle.after, idle.recording});
    });
    checkEachRecorded("devices", recording.devices, mostDevices,
                      [](const RecordedDevice& device) { expectRecordedTimes({device.busy}); });
    checkEachRecorded("queues", recording.queues, mostRows,
                      [&](const RecordedQueue& queue) { expectDevice(queue.device); });
    checkEachRecorded("kernels", recording.kernels, mostRows, [&](const RecordedKernel& kernel) {
        expectDevice(kernel.device);
        addUp(kernel.total);
        expectRecordedTimes(
            {kernel.shortest, kernel.lowerQuartile, kernel.median, kernel.upperQuartile, kernel.longest});
        json::expect(kernel.untimed <= kernel.launches, "has more untimed launches than launches");
        checkEachRecorded("shapes", kernel.shapes, RecordedKernel::mostShapes, [](const LaunchShape& shape) {
            expectRecordedSizes(shape.global, shape.local);
            expectRecordedTimes({shape.total, shape.lowerQuartile, shape.median, shape.upperQuartile});
        });
    });
    checkEachRecorded("transfers", recording.transfers, mostRows, [&](const RecordedTransfer& transfer) {
        expectDevice(transfer.device);
        addUp(transfer.all.total);
        for (const CommandTally& part : {transfer.untimed, transfer.smallOnes, transfer.pageable})
            json::expect(part.count <= transfer.all.count && part.bytes <= transfer.all.bytes,
                         "has a part that exceeds its whole");
    });
    checkEachRecorded("builds", recording.builds, mostRows, [](const RecordedBuild& build) {
        expectRecordedTimes({build.total, build.first});
    });
    checkEachRecorded("functions", recording.functions, mostRows,
                      [](const CallTally& tally) { expectRecordedTimes({tally.total}); });
    checkEachRecorded("findings", recording.findings, mostDevices, [](const RecordingFinding& finding) {
        expectRecordedTimes({finding.cost.value_or(Nanoseconds{})});
    });
    checkEachRecorded("commands", recording.commands, mostRows, [&](const RecordedCommand& command) {
        json::expect(command.queue < recording.queues.size(), "names a queue that is not listed");
        json::expect(command.kernel ? *command.kernel < recording.kernels.size()
                                    : command.kind != RecordedKind::Kernel,
                     "names no kernel that is listed");
        for (const std::uint32_t earlier : command.after)
            json::expect(earlier < recording.commands.size(), "waits for a command that is not listed");
        expectRecordedSizes(command.global, command.local);
        const Nanoseconds submitted = command.submitted.value_or(command.started);
        expectRecordedMoments(
            {command.queued.value_or(submitted), submitted, command.started, command.ended});
    });
    checkEachRecorded("calls", recording.calls, mostRows, [&](const RecordedCall& call) {
        json::expect(call.function < recording.functions.size(), "names a function that is not listed");
        expectRecordedMoments({call.started, call.ended});
    });
}

} // namespace clgauge
