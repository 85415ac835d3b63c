#include "support/sample_runs.h"

#include "model/protocol/messages.h"

#include <QProcess>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace clgauge::test {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kib = 1024;
constexpr std::int64_t mib = 1024 * kib;

Device deviceOf(const std::string& id, const std::string& name, std::size_t platform, bool gpu) {
    const auto number = [](std::uint64_t value, const char* text = "") { return Property{value, text}; };
    return {.id = id,
            .name = name,
            .platform = platform,
            .properties = {
                {"CL_DEVICE_NAME", {name}},
                {"CL_DEVICE_TYPE", gpu ? number(4, "CL_DEVICE_TYPE_GPU") : number(2, "CL_DEVICE_TYPE_CPU")},
                {"CL_DEVICE_VERSION", {std::string("OpenCL 3.0 Sample")}},
                {"CL_DRIVER_VERSION", {std::string("1.2.3")}},
                {"CL_DEVICE_MAX_COMPUTE_UNITS", number(gpu ? 64 : 8)},
                {"CL_DEVICE_GLOBAL_MEM_SIZE", number(std::uint64_t{16} << 30U)},
                {"CL_DEVICE_MAX_WORK_GROUP_SIZE", number(1024)},
                {"CL_DEVICE_QUEUE_PROPERTIES",
                 number(3, "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE")},
                {"CL_DEVICE_ILS_WITH_VERSION", {.error = "CL_INVALID_VALUE"}}}};
}

// The worker's own, which is the first thing that it says.
std::vector<Benchmark> workersCatalogue() {
    QProcess worker;
    worker.start(CLGAUGE_BIN_DIR "/clgauge-worker", QStringList());
    worker.closeWriteChannel();
    if (!worker.waitForFinished())
        throw std::runtime_error("clgauge-worker: " + worker.errorString().toStdString());
    return std::get<protocol::Hello>(protocol::parseMessage(worker.readLine().toStdString())).benchmarks;
}

bool hasResult(const Run& run, const Benchmark& benchmark) {
    return std::any_of(run.results.begin(), run.results.end(),
                       [&](const Result& result) { return result.benchmark == benchmark.id; });
}

Result& add(Run& run, const std::string& benchmark, double value, Parameters parameters, bool headline) {
    Result& result = run.results.emplace_back(sampleResult(run, gpuId, benchmark, value));
    result.parameters = std::move(parameters);
    result.headline = headline;
    return result;
}

/// Each doubling or halving of an extent away from `best` costs 6%. The kernel's limit is 256.
void addSweep(Run& run, const std::string& benchmark, double peak, const LocalSize& best,
              const std::vector<LocalSize>& sizes) {
    add(run, benchmark, 0.8 * peak, {}, false).localSizeChoice = LocalSizeChoice::Sweep;
    run.results.back().localSize = {};
    for (const LocalSize& size : sizes) {
        double value = peak;
        for (std::size_t dimension = 0; dimension < size.size(); ++dimension)
            value *= std::pow(0.94, std::abs(std::log2(static_cast<double>(size[dimension]) /
                                                       static_cast<double>(best[dimension]))));
        Result result = itemsIn(size) <= 1024
                            ? sampleResult(run, gpuId, benchmark, value)
                            : failedResult(run, gpuId, benchmark, Status::Skipped,
                                           "Local size " + toString(size) +
                                               " is too large: the device allows 1024 work-items a group.");
        result.headline = size == best;
        result.localSize = size;
        result.localSizeChoice = LocalSizeChoice::Sweep;
        result.kernel = KernelLimits{"sample", 256, 32};
        result.work = {5e8, 4e8};
        if (result.value && itemsIn(size) > 256)
            result.marks = {Mark::BeyondKernelLimit};
        run.results.push_back(result);
    }
}

void addSweeps(Run& run) {
    addSweep(run, "memory.copy", 850, {256},
             {{1}, {8}, {32}, {64}, {128}, {250}, {256}, {512}, {1024}, {2048}});
    std::vector<LocalSize> flat;
    std::vector<LocalSize> deep;
    for (const std::size_t x : LocalSize{4, 8, 16, 32, 64}) {
        for (const std::size_t y : LocalSize{1, 4, 8, 32}) {
            flat.push_back({x, y});
            deep.insert(deep.end(), {{x, y, 1}, {x, y, 4}});
        }
    }
    addSweep(run, "kernel.stencil", 900, {32, 8}, flat);
    addSweep(run, "memory.volume", 700, {16, 4, 4}, deep);
}

void addCurves(Run& run) {
    for (std::int64_t bytes = 4 * kib; bytes <= 256 * mib; bytes *= 2) {
        const double beyondFirst = bytes <= 8 * mib ? 150 : 350;
        add(run, "memory.latency", bytes <= 128 * kib ? 20 : beyondFirst, {{"bytes", bytes}},
            bytes == 256 * mib);
    }
    for (std::int64_t bytes = 4 * kib; bytes < 64 * mib; bytes *= 4) {
        const double share = static_cast<double>(bytes) / static_cast<double>(bytes + 256 * kib);
        add(run, "transfer.to-device", 24 * share, {{"bytes", bytes}, {"memory", "pinned"}}, false);
        add(run, "transfer.to-device", 9 * share, {{"bytes", bytes}, {"memory", "pageable"}}, false);
    }
    for (std::int64_t batch = 1; batch <= 256; batch *= 4)
        add(run, "queue.batching", 2 + 8.0 / static_cast<double>(batch), {{"batch", batch}}, batch == 256);
    add(run, "queue.profiling", 3, {{"profiling", "on"}}, true);
    add(run, "queue.profiling", 2, {{"profiling", "off"}}, false);
    add(run, "launch.latency", 4, {{"phase", "queued"}}, false);
    add(run, "launch.latency", 2, {{"phase", "running"}}, false);

    Result& sustained = add(run, "compute.sustained", 16000, {}, true);
    sustained.samples.clear();
    for (int second = 0; second < 60; ++second)
        sustained.samples.push_back(
            {(second < 20 ? 20000.0 : 16000.0) + second % 5 * 10, second * 1s, (second + 1) * 1s});
}

void addStudies(Run& run) {
    const auto study = [&](const std::string& device, const char* benchmark, QueueMode mode, double gain,
                           std::size_t overlap) {
        run.results.push_back(studyResult(run, device, benchmark, mode, 40, gain, overlap));
    };
    for (const QueueMode mode : {QueueMode::inOrder(), QueueMode::unordered(), QueueMode::multi(2),
                                 QueueMode::multi(4), QueueMode::multi(8)}) {
        const bool several = mode.queues > 1;
        study(gpuId, "queue.overlap", mode, several ? 0.9 * static_cast<double>(mode.queues) : 1,
              mode.queues);
        study(cpuId, "queue.overlap", mode, 1, mode == QueueMode::inOrder() ? 1 : 2);
        study(gpuId, "queue.pipeline", mode, several ? 1.6 : 1, several ? 2 : 1);
        if (!mode.outOfOrder) {
            study(cpuId, "queue.pipeline", mode, 1, 1);
            continue;
        }
        run.results.push_back(failedResult(run, cpuId, "queue.pipeline", Status::Skipped,
                                           "The driver refused the queue with CL_INVALID_VALUE."));
        run.results.back().queue = mode;
    }
}

} // namespace

Run listedRun() {
    static const std::vector<Benchmark> catalogue = workersCatalogue();
    return {.environment = {"0.1.0", "Linux 6.1.0 x86_64", "Sample CPU", "libOpenCL.so.1",
                            "2026-01-31T14:02:09Z"},
            .drivers = {{"libsample-gpu.so", "/etc/OpenCL/vendors/sample-gpu.icd"},
                        {"libsample-cpu.so", "/etc/OpenCL/vendors/sample-cpu.icd"}},
            .platforms = {{"Sample GPU platform", 0},
                          {"Sample CPU platform", 1},
                          {"Empty platform", 1, 1, {}, "The platform has no devices."}},
            .devices = {deviceOf(gpuId, "Sample GPU", 0, true), deviceOf(cpuId, "Sample CPU", 1, false)},
            .benchmarks = catalogue};
}

Result failedResult(const Run& run, const std::string& device, const std::string& benchmark, Status status,
                    const std::string& reason) {
    return {.device = device,
            .benchmark = benchmark,
            .headline = true,
            .status = status,
            .reason = reason,
            .unit = findBenchmark(run, benchmark)->unit};
}

Result sampleResult(const Run& run, const std::string& device, const std::string& benchmark, double value) {
    Result result = failedResult(run, device, benchmark, Status::Ok, "");
    result.value = value;
    result.interval = {0.997 * value, 1.003 * value};
    if (const std::size_t dimensions = findBenchmark(run, benchmark)->dimensions) {
        result.localSize = LocalSize(dimensions, dimensions == 1 ? 256 : 4);
        result.localSizeChoice = LocalSizeChoice::Auto;
    }
    for (std::uint32_t index = 0; index < 9; ++index) {
        const Nanoseconds start = index * 10ms;
        result.samples.push_back({value * (0.996 + 0.001 * (index * 4 % 9)), start, start + 9ms});
        result.events.push_back({.sample = index,
                                 .queued = start,
                                 .submitted = start + 200us,
                                 .started = start + 500us,
                                 .ended = start + 4500us});
    }
    return result;
}

Result studyResult(const Run& run, const std::string& device, const std::string& benchmark, QueueMode mode,
                   double inOrder, double gain, std::size_t overlap) {
    Result result = sampleResult(run, device, benchmark, inOrder * gain);
    result.queue = mode;
    result.events.clear();
    const bool pipeline = benchmark == "queue.pipeline";
    for (std::uint32_t sample = 0; sample < result.samples.size(); ++sample) {
        if (mode != QueueMode::inOrder())
            result.samples[sample].inOrder = inOrder;
        const Nanoseconds start = result.samples[sample].hostStart;
        for (std::uint32_t command = 0; command < 8; ++command) {
            const Nanoseconds started = start + 100us + static_cast<int>(command / overlap) * 1ms;
            Event event{.sample = sample,
                        .queue = static_cast<std::uint32_t>(command % mode.queues),
                        .queued = start + command * 5us,
                        .submitted = start + 50us + command * 5us,
                        .started = started,
                        .ended = started + 1ms};
            if (const std::size_t stage = command / overlap % 3; pipeline && stage == 0) {
                event.kind = CommandKind::Upload;
            } else if (pipeline) {
                event.kind = stage == 1 ? CommandKind::Kernel : CommandKind::Download;
                event.after = static_cast<std::uint32_t>(result.events.size() - overlap);
            }
            result.events.push_back(event);
        }
    }
    return result;
}

Run quickRun() {
    Run run = listedRun();
    run.environment.elapsed = 4200ms;
    run.plan = Plan{.devices = {gpuId, cpuId}};
    add(run, "compute.fp32", 20000, {{"width", 4}}, true);
    add(run, "compute.fp64", 625, {}, true);
    add(run, "memory.read", 900, {}, true);
    add(run, "transfer.to-device", 24, {{"bytes", 64 * mib}, {"memory", "pinned"}}, true);
    add(run, "launch.latency", 10, {{"phase", "round trip"}}, true).timer = Timer::Host;
    run.results.insert(run.results.end(), {sampleResult(run, cpuId, "compute.fp32", 400),
                                           failedResult(run, cpuId, "compute.fp64", Status::Skipped,
                                                        "The device has no double precision."),
                                           sampleResult(run, cpuId, "memory.read", 45),
                                           failedResult(run, cpuId, "transfer.to-device", Status::Crashed,
                                                        "The driver crashed in clEnqueueWriteBuffer."),
                                           sampleResult(run, cpuId, "launch.latency", 25)});
    // So that the run is complete, its quick suite is just these.
    for (Benchmark& benchmark : run.benchmarks) {
        if (benchmark.suite == Suite::Quick && !hasResult(run, benchmark))
            benchmark.suite = Suite::Full;
    }
    run.findings.push_back(
        {.kind = "driver-crashed",
         .severity = Severity::Error,
         .message = "libsample-cpu.so crashed in clEnqueueWriteBuffer. The other cases ran.",
         .advice = "Update the driver.",
         .driver = "libsample-cpu.so",
         .device = cpuId,
         .call = "clEnqueueWriteBuffer",
         .details = "assertion failed: buffer != NULL"});
    return run;
}

Run fullRun() {
    Run run = quickRun();
    addSweeps(run);
    addCurves(run);
    addStudies(run);
    for (const Benchmark& benchmark : run.benchmarks) {
        if (hasResult(run, benchmark))
            run.plan->benchmarks.push_back(benchmark.id);
    }
    return run;
}

} // namespace clgauge::test
