#include "supervisor/recording/log_summary.h"

#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace clgauge {
namespace {

RecordedKind recordedKindOf(logged::CommandKind kind) {
    switch (kind) {
    case logged::CommandKind::Kernel:
        return RecordedKind::Kernel;
    case logged::CommandKind::Write:
        return RecordedKind::Upload;
    case logged::CommandKind::Read:
        return RecordedKind::Download;
    case logged::CommandKind::Copy:
        return RecordedKind::Copy;
    case logged::CommandKind::Fill:
        return RecordedKind::Fill;
    case logged::CommandKind::Map:
        return RecordedKind::Map;
    case logged::CommandKind::Unmap:
        return RecordedKind::Unmap;
    case logged::CommandKind::Marker:
        return RecordedKind::Marker;
    case logged::CommandKind::Migrate:
    case logged::CommandKind::Other:
        break;
    }
    return RecordedKind::Other;
}

using LoggedExtents = std::array<std::uint64_t, 3>;

LocalSize sizeFromExtents(const LoggedExtents& extents) {
    return {extents.begin(), std::find(extents.begin(), extents.end(), 0)};
}

bool matchesExtents(const LocalSize& size, const LoggedExtents& extents) {
    return std::equal(size.begin(), size.end(), extents.begin()) &&
           (size.size() == extents.size() || extents[size.size()] == 0);
}

Nanoseconds runningTimeOf(const logged::Command& record) {
    return record.stamps ? record.stamps->ended - record.stamps->started : Nanoseconds{};
}

void setQuartiles(auto& launches, const DurationHistogram& durations) {
    launches.lowerQuartile = durations.percentile(0.25);
    launches.median = durations.percentile(0.5);
    launches.upperQuartile = durations.percentile(0.75);
}

/// Gives each item's new place by its old one.
template <class Item>
std::vector<std::uint32_t> sortByFallingTotal(std::vector<Item>& items) {
    std::vector<std::uint32_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t one, std::uint32_t other) {
        return items[one].total > items[other].total;
    });
    std::vector<std::uint32_t> places(items.size());
    std::vector<Item> sorted;
    for (const std::uint32_t index : order) {
        places[index] = static_cast<std::uint32_t>(sorted.size());
        sorted.push_back(std::move(items[index]));
    }
    items = std::move(sorted);
    return places;
}

} // namespace

LogSummary::LogSummary(Nanoseconds elapsed, const std::filesystem::path& scratchFile)
    : ledger_(elapsed, StretchSorter(scratchFile)) {
    recording_.program.elapsed = elapsed;
}

void LogSummary::process(const logged::Process& /*record*/) {
    ++recording_.program.processes;
}

void LogSummary::device(const logged::Device& record) {
    constexpr std::uint64_t processorType = 2; // CL_DEVICE_TYPE_CPU
    recording_.devices.push_back({record.name, record.platform, record.driverVersion, record.computeUnits,
                                  record.sharesHostMemory || (record.type & processorType) != 0});
}

void LogSummary::queue(const logged::Queue& record) {
    queues_.push_back({record.device, record.outOfOrder});
}

void LogSummary::kernel(const logged::Kernel& record) {
    const auto [entry, added] = kernelsByName_.try_emplace(
        {record.name, record.device}, static_cast<std::uint32_t>(recording_.kernels.size()));
    loggedKernels_.push_back({entry->second});
    if (added) {
        recording_.kernels.push_back(
            {.name = record.name,
             .device = record.device,
             .preferredMultiple = static_cast<std::size_t>(record.preferredMultiple)});
        kernelStates_.push_back({.launchesOfName = &launchesByName_[record.name]});
    }
    constexpr std::size_t mostNames = 4;
    if (std::vector<std::string>& names = kernelsByDigest_[record.program]; names.size() < mostNames)
        addOnce(names, record.name);
}

std::uint64_t LogSummary::addLaunch(const logged::Command& record) {
    LoggedKernel& source = loggedKernels_.at(record.kernel);
    RecordedKernel& launched = recording_.kernels[source.index];
    KernelState& state = kernelStates_[source.index];
    const std::uint64_t launch = ++*state.launchesOfName;
    const Nanoseconds time = runningTimeOf(record);
    ++launched.launches;
    ++threadOf(record.call).launchesSinceWait;

    const bool replaced = record.resize == logged::Resize::Applied;
    LaunchShape* shape = firstWhere(launched.shapes, [&](const LaunchShape& known) {
        return matchesExtents(known.global, record.global) && matchesExtents(known.local, record.local) &&
               known.replaced == replaced;
    });
    bool first = !std::exchange(source.launched, true);
    if (shape == nullptr && launched.shapes.size() < RecordedKernel::mostShapes) {
        launched.shapes.push_back({sizeFromExtents(record.global), sizeFromExtents(record.local), replaced});
        shape = &launched.shapes.back();
        state.byShape.emplace_back();
        first = true;
    }
    if (shape != nullptr) {
        ++shape->launches;
        shape->total += time;
    }
    // Some drivers compile within the call, and others once the launch is submitted.
    if (first)
        ledger_.addHost(TimeUse::FirstLaunch, record.call.began, record.call.returned);
    if (!record.stamps) {
        ++launched.untimed;
        return launch;
    }
    if (first)
        ledger_.addHost(TimeUse::FirstLaunch, record.stamps->submitted, record.stamps->started);

    launched.total += time;
    if (launched.longestLaunch == 0 || time > state.durations.longest())
        launched.longestLaunch = launch;
    state.durations.add(time);
    if (shape != nullptr)
        state.byShape[static_cast<std::size_t>(shape - launched.shapes.data())].add(time);
    return launch;
}

bool LogSummary::addTransfer(const logged::Command& record, std::uint32_t deviceIndex) {
    const RecordedKind kind = recordedKindOf(record.kind);
    RecordedTransfer* transfer = firstWhere(recording_.transfers, [&](const RecordedTransfer& known) {
        return known.kind == kind && known.device == deviceIndex;
    });
    if (transfer == nullptr)
        transfer = &recording_.transfers.emplace_back(RecordedTransfer{kind, deviceIndex});
    const auto addTo = [&](CommandTally& tally) {
        ++tally.count;
        tally.bytes += record.bytes;
        tally.total += kind == RecordedKind::Marker ? Nanoseconds{} : runningTimeOf(record);
    };
    addTo(transfer->all);
    if (!record.stamps) {
        addTo(transfer->untimed);
        return false;
    }
    const bool crosses = kind == RecordedKind::Upload || kind == RecordedKind::Download;
    const bool isSmall = crosses && record.bytes < RecordedTransfer::smallBytes;
    if (isSmall)
        addTo(transfer->smallOnes);
    else if (crosses && record.hostMemory == logged::HostMemory::Pageable)
        addTo(transfer->pageable);
    return isSmall;
}

void LogSummary::command(const logged::Command& record) {
    const std::uint32_t deviceIndex = queues_.at(record.queue).device;
    ++recording_.devices.at(deviceIndex).commands;
    const bool isLaunch = record.kind == logged::CommandKind::Kernel;
    const std::uint64_t launch = isLaunch ? addLaunch(record) : 0;
    const bool smallCopy = !isLaunch && addTransfer(record, deviceIndex);

    // A marker does no work, whatever its timestamps span.
    const bool works = record.kind != logged::CommandKind::Marker;
    if (record.stamps && works)
        ledger_.addDevice(deviceIndex, record.stamps->started, record.stamps->ended);
    if (record.stamps)
        keep(record, launch);
    habits_.failed += record.completion == logged::Completion::Failed ? 1 : 0;
    habits_.unfinished += record.completion == logged::Completion::Unfinished && works ? 1 : 0;
    habits_.untimed += record.completion == logged::Completion::Untimed && works ? 1 : 0;

    const auto [entry, added] = functionsByCommand_.try_emplace({record.type, record.blocking});
    if (added) {
        const std::string name = logged::commandName(record.type);
        entry->second = record.blocking
                            ? functionNamed(name + ", blocking", HostWork::Wait)
                            : functionNamed("Enqueue " + lowerCase(name.substr(0, 1)) + name.substr(1),
                                            HostWork::Enqueue);
    }
    TimeUse use = smallCopy ? TimeUse::EnqueueSmallCopy : TimeUse::Enqueue;
    if (record.blocking)
        use = endsLoneLaunch(record.call) ? TimeUse::WaitAfterOneLaunch
              : smallCopy                 ? TimeUse::WaitForSmallCopy
                                          : TimeUse::Wait;
    addCall(record.call, entry->second, use);
}

void LogSummary::keep(const logged::Command& record, std::uint64_t launch) {
    if (recording_.commands.size() == Recording::mostOnTimeline) {
        commandsLeftOut_ = true;
        return;
    }
    const logged::Stamps& stamps = *record.stamps;
    RecordedCommand kept{.kind = recordedKindOf(record.kind),
                         .queue = record.queue,
                         .launch = launch,
                         .bytes = record.bytes,
                         .queued = stamps.queued,
                         .submitted = stamps.submitted,
                         .started = stamps.started,
                         .ended = stamps.ended};
    if (kept.kind == RecordedKind::Kernel) {
        kept.kernel = loggedKernels_[record.kernel].index;
        kept.global = sizeFromExtents(record.global);
        kept.local = sizeFromExtents(record.local);
    }
    for (const std::uint64_t id : record.waitsFor) {
        const auto found = keptById_.find({record.call.process, id});
        if (found != keptById_.end() && kept.after.size() < RecordedCommand::mostDependencies)
            kept.after.push_back(found->second);
    }
    keptById_[{record.call.process, record.id}] = static_cast<std::uint32_t>(recording_.commands.size());
    keptUntil_ = std::max(keptUntil_, stamps.ended);
    recording_.commands.push_back(std::move(kept));
}

void LogSummary::hostCall(const logged::HostCall& record) {
    const bool waits =
        record.work == logged::HostWork::Finish || record.work == logged::HostWork::WaitForEvents;
    const bool flushes = record.work == logged::HostWork::Flush;
    const auto [entry, added] = functionsByWork_.try_emplace(record.work);
    if (added)
        entry->second = functionNamed(logged::nameOf(record.work), waits     ? HostWork::Wait
                                                                   : flushes ? HostWork::Enqueue
                                                                             : HostWork::Setup);
    TimeUse use = flushes ? TimeUse::Enqueue : TimeUse::Setup;
    if (waits)
        use = endsLoneLaunch(record.call) ? TimeUse::WaitAfterOneLaunch : TimeUse::Wait;
    if (record.work == logged::HostWork::Layer)
        use = TimeUse::Layer;
    if (record.work == logged::HostWork::CreateMemory) {
        use = TimeUse::Allocation;
        ++habits_.allocations;
    }
    addCall(record.call, entry->second, use);
}

void LogSummary::build(const logged::Build& record) {
    const Nanoseconds time = record.call.returned - record.call.began;
    RecordedBuild& built = buildsByDigest_[record.digest];
    built.various = record.digest == 0;
    built.fromBinary =
        record.origin == logged::ProgramOrigin::Binary && (built.count == 0 || built.fromBinary);
    if (built.count++ == 0)
        built.first = time;
    built.total += time;
    built.failed += record.succeeded ? 0 : 1;
    const char* name = record.step == logged::BuildStep::Compile ? "clCompileProgram"
                       : record.step == logged::BuildStep::Link  ? "clLinkProgram"
                                                                 : "clBuildProgram";
    addCall(record.call, functionNamed(name, HostWork::Build), TimeUse::Build);
}

std::uint32_t LogSummary::functionNamed(const std::string& name, HostWork work) {
    std::vector<CallTally>& functions = recording_.functions;
    const CallTally* found =
        firstWhere(functions, [&](const CallTally& known) { return known.function == name; });
    if (found == nullptr)
        found = &functions.emplace_back(CallTally{name, work});
    return static_cast<std::uint32_t>(found - functions.data());
}

void LogSummary::addCall(const logged::Call& call, std::uint32_t function, TimeUse use) {
    const Nanoseconds time = call.returned - call.began;
    CallTally& tally = recording_.functions[function];
    ++tally.count;
    tally.total += time;
    ledger_.addHost(use, call.began, call.returned);

    const bool holdsUp =
        tally.work == HostWork::Build || tally.work == HostWork::Wait || time >= RecordedCall::shortestOther;
    if (holdsUp && recording_.calls.size() < Recording::mostOnTimeline &&
        (!commandsLeftOut_ || call.began < keptUntil_))
        recording_.calls.push_back({function, threadOf(call).number, call.began, call.returned});
}

LogSummary::ThreadState& LogSummary::threadOf(const logged::Call& call) {
    const ThreadState fresh{static_cast<std::uint32_t>(threads_.size())};
    return threads_.try_emplace({call.process, call.thread}, fresh).first->second;
}

bool LogSummary::endsLoneLaunch(const logged::Call& call) {
    const bool lone = std::exchange(threadOf(call).launchesSinceWait, 0) == 1;
    habits_.waitsAfterOneLaunch += lone ? 1 : 0;
    return lone;
}

void LogSummary::finishTimeline() {
    const std::vector<std::uint32_t> kernelPlaces = sortByFallingTotal(recording_.kernels);
    const std::vector<std::uint32_t> functionPlaces = sortByFallingTotal(recording_.functions);
    std::map<std::uint32_t, std::uint32_t> queuePlaces;
    for (const RecordedCommand& kept : recording_.commands)
        queuePlaces[kept.queue];
    for (auto& [number, place] : queuePlaces) {
        place = static_cast<std::uint32_t>(recording_.queues.size());
        recording_.queues.push_back(queues_[number]);
    }
    for (RecordedCommand& kept : recording_.commands) {
        kept.queue = queuePlaces[kept.queue];
        if (kept.kernel)
            kept.kernel = kernelPlaces[*kept.kernel];
    }
    for (RecordedCall& call : recording_.calls)
        call.function = functionPlaces[call.function];
}

SummarisedLog LogSummary::finish() {
    for (std::size_t index = 0; index < recording_.kernels.size(); ++index) {
        RecordedKernel& launched = recording_.kernels[index];
        const KernelState& state = kernelStates_[index];
        launched.shortest = state.durations.shortest();
        launched.longest = state.durations.longest();
        setQuartiles(launched, state.durations);
        for (std::size_t shape = 0; shape < launched.shapes.size(); ++shape)
            setQuartiles(launched.shapes[shape], state.byShape[shape]);
        sortByFallingTotal(launched.shapes);
    }
    std::stable_sort(recording_.transfers.begin(), recording_.transfers.end(),
                     [](const auto& one, const auto& other) { return one.all.total > other.all.total; });
    for (auto& [digest, built] : buildsByDigest_) {
        built.kernels = kernelsByDigest_[digest];
        recording_.builds.push_back(std::move(built));
    }
    sortByFallingTotal(recording_.builds);
    finishTimeline();

    const TimeAccount account = ledger_.settle(recording_.devices.size());
    for (std::size_t index = 0; index < recording_.devices.size(); ++index)
        recording_.devices[index].busy = account.busyByDevice[index];
    recording_.busy = account[TimeUse::Device];
    recording_.idle = {.building = account[TimeUse::Build],
                       .firstLaunches = account[TimeUse::FirstLaunch],
                       .settingUp = account[TimeUse::Allocation] + account[TimeUse::Setup],
                       .waiting = account[TimeUse::WaitAfterOneLaunch] + account[TimeUse::WaitForSmallCopy] +
                                  account[TimeUse::Wait],
                       .enqueueing = account[TimeUse::EnqueueSmallCopy] + account[TimeUse::Enqueue],
                       .before = account.before,
                       .between = account.between,
                       .after = account.after,
                       .recording = account[TimeUse::Layer]};
    habits_.span = account.span;
    habits_.idleAfterOneLaunch = account[TimeUse::WaitAfterOneLaunch];
    habits_.idleInSmallCopies = account[TimeUse::WaitForSmallCopy] + account[TimeUse::EnqueueSmallCopy];
    habits_.idleInAllocations = account[TimeUse::Allocation];
    return {std::move(recording_), habits_};
}

} // namespace clgauge
