// Shows that each benchmark's time grows with the work that it counts. For the first device whose name holds
// the argument, it times each calibrated headline in turns with half of its work, and prints the ratio.

#include "rules/statistics.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/inspect/properties/listing.h"
#include "worker/measure/sampling/sampling.h"
#include "worker/measure/trials/lanes.h"
#include "worker/measure/tuning/tuning.h"
#include "worker/opencl/loader.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

using namespace clgauge;

namespace {

void compareWithHalf(Bench& bench, const Definition& definition) {
    const Queues queues(bench, QueueMode::inOrder());
    const Point point = definition.points(bench, {}).front();
    const Calibrated whole =
        fastestVariant(bench, point, {.queues = &queues, .stretch = 2}, [](const Variant&) {});
    if (whole.scale == whole.variant->smallest)
        return;
    const std::unique_ptr<Workload> half = makeLanes(bench, *whole.variant, whole.scale / 2);
    const LocalSize local = fastestLocalSize(bench, whole, queues);
    std::array<Arm, 2> arms{Arm{{whole.workload.get(), &queues, local}}, Arm{{half.get(), &queues, local}}};
    sampleUntilTight(bench, arms, {.fewest = 21, .timer = Timer::Host});
    for (const Arm& arm : arms) {
        if (arm.failure)
            std::rethrow_exception(arm.failure);
    }
    std::vector<double> ratios;
    for (std::size_t index = 0; index < arms[0].trials.size(); ++index)
        ratios.push_back(std::chrono::duration<double>(arms[0].trials[index].hostTime()) /
                         arms[1].trials[index].hostTime());
    fmt::print("{:<22}{:>8.2f}{:>8.2f}\n", definition.benchmark.id,
               whole.workload->work().amount() / half->work().amount(), median(ratios));
}

void compareAll(const Platform& platform, const Device& device) {
    const cl::Loader loader = cl::Loader::system();
    cl_platform_id id = loader.platforms().at(platform.ordinal);
    const DeviceFacts facts(platform, device);
    loader.use(id, facts.version());
    const protocol::Send ignore = [](const protocol::Message&) {};
    Bench bench(id, cl::devicesOf(id).at(device.ordinal), facts, ignore);
    fmt::print("{:<22}{:>8}{:>8}\n", "Against half", "Work", "Time");
    for (const Definition& definition : catalogue()) {
        try {
            if (definition.points && definition.method == Method::Rate &&
                definition.benchmark.queueUse != QueueUse::Study)
                compareWithHalf(bench, definition);
        } catch (const std::runtime_error& error) {
            fmt::print("{:<22}{}\n", definition.benchmark.id, error.what());
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string wanted = argc > 1 ? argv[1] : "";
    std::map<std::size_t, Platform> platforms;
    std::optional<Device> chosen;
    listDevices({}, [&](const protocol::Message& message) {
        if (const auto* listed = std::get_if<protocol::PlatformListed>(&message))
            platforms[listed->platform.ordinal] = listed->platform;
        const auto* listed = std::get_if<protocol::DeviceListed>(&message);
        if (listed && !chosen && listed->device.name.find(wanted) != std::string::npos)
            chosen = listed->device;
    });
    if (!chosen) {
        fmt::print(stderr, "No device has \"{}\" in its name.\n", wanted);
        return EXIT_FAILURE;
    }
    compareAll(platforms.at(chosen->platform), *chosen);
}
