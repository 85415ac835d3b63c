#include "worker/program/session.h"

#include "model/spec/error_table.h"
#include "rules/chip.h"
#include "system/drivers/driver_obstacles.h"
#include "system/drivers/unlisted_gpus.h"
#include "system/machine/core_groups.h"
#include "system/machine/system_root.h"
#include "system/machine/thread_spread.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/inspect/probes/probes.h"
#include "worker/inspect/properties/kernel_inspection.h"
#include "worker/inspect/properties/listing.h"
#include "worker/measure/case_runner.h"
#include "worker/opencl/loader.h"

#include <fmt/core.h>

#include <array>

namespace clgauge {
namespace {

// Devices are found by position, and another may have taken the place since they were listed.
bool hasAnotherName(cl_device_id device, const Device& listed) {
    const std::string expected = textOf(listed.properties, "CL_DEVICE_NAME");
    std::array<char, 1024> name{};
    if (expected.empty() ||
        cl::api.clGetDeviceInfo(device, CL_DEVICE_NAME, name.size() - 1, name.data(), nullptr) != CL_SUCCESS)
        return false;
    // Only letters and digits are sure to have come through JSON unchanged.
    const auto plain = [](std::string text) {
        std::erase_if(text, [](char character) { return character < '0' || character > 'z'; });
        return text;
    };
    return plain(name.data()) != plain(expected);
}

// No query tells what a processor's cores are. They are read before a driver can pin this thread to one.
protocol::Send tellingCores(const protocol::Send& send) {
    return [&send, cores = coreGroups()](protocol::Message message) {
        if (auto* listed = std::get_if<protocol::DeviceListed>(&message);
            listed && isHostProcessor(listed->device))
            listed->device.cores = cores;
        send(message);
    };
}

} // namespace

Session::Session(protocol::Send send) : send_(std::move(send)), cores_(coreAllowance(systemRoot())) {}

Bench& Session::benchFor(const protocol::Target& target) {
    if (bench_)
        return *bench_;
    const ThreadSpread driverThreads;
    const cl::Loader loader =
        target.driver.direct ? cl::Loader::direct(target.driver.library) : cl::Loader::system();
    const std::vector<cl_platform_id> platforms = loader.platforms();
    if (target.platform.ordinal >= platforms.size())
        throw std::runtime_error("its platform has gone since it was listed");
    cl_platform_id platform = platforms[target.platform.ordinal];
    loader.use(platform, parseOpenClVersion(textOf(target.platform.properties, "CL_PLATFORM_VERSION"))
                             .value_or(OpenClVersion{}));
    const std::vector<cl_device_id> devices = cl::devicesOf(platform);
    // The driver has started. Making a context can take as long again.
    send_(protocol::Step{protocol::Phase::Start});
    if (target.device.ordinal >= devices.size() ||
        hasAnotherName(devices[target.device.ordinal], target.device))
        throw std::runtime_error("it has gone since it was listed");
    bench_.emplace(platform, devices[target.device.ordinal], DeviceFacts(target.platform, target.device),
                   send_);
    if (isHostProcessor(target.device))
        driverThreads.deal();
    return *bench_;
}

// The sensors start while the driver does.
Bench& Session::watchedBenchFor(const protocol::Target& target) {
    if (!watch_)
        watch_.emplace(target, cores_, send_);
    watch_->setAwake(true);
    Bench& bench = benchFor(target);
    bench.watch = &*watch_;
    watch_->begin();
    return bench;
}

protocol::Done Session::perform(const protocol::Request& request) {
    if (const auto* turn = std::get_if<protocol::TakeTurn>(&request))
        turn_.emplace(turn->device, send_);
    if (const auto* list = std::get_if<protocol::ListDevices>(&request)) {
        std::string problem = listDevices(*list, tellingCores(send_));
        send_(protocol::DriverFile{cl::fileOfLoaded(list->driver.library)});
        return {std::move(problem)};
    }
    if (std::holds_alternative<protocol::FindObstacles>(request)) {
        for (const std::vector<Finding>& obstacles : {folderObstacles(), deviceFileObstacles()}) {
            for (const Finding& obstacle : obstacles)
                send_(protocol::Found{obstacle});
        }
    }
    if (const auto* openCl = std::get_if<protocol::FindUnlistedGpus>(&request)) {
        for (const Finding& finding : unlistedGpuFindings(systemGpus(), *openCl))
            send_(protocol::Found{finding});
    }
    if (const auto* inspect = std::get_if<protocol::InspectDevice>(&request))
        inspectKernel(benchFor(inspect->target), send_);
    if (const auto* probe = std::get_if<protocol::ProbeDevice>(&request))
        probeClaims(benchFor(probe->target), probe->first, send_);
    if (const auto* kernel = std::get_if<protocol::KernelRequest>(&request))
        return userKernels_.perform(kernel->task, [&]() -> Bench& {
            const bool measures = kernel->task.action == protocol::KernelTask::Action::Measure ||
                                  kernel->task.action == protocol::KernelTask::Action::Final;
            return measures ? watchedBenchFor(kernel->target) : benchFor(kernel->target);
        });
    if (const auto* run = std::get_if<protocol::RunCase>(&request)) {
        const Definition* definition = findDefinition(run->job.benchmark);
        if (!definition)
            return {fmt::format("This worker has no benchmark \"{}\".", run->job.benchmark)};
        runCase(watchedBenchFor(run->target), *definition, run->job, run->again);
    }
    return {};
}

void Session::serve(const protocol::Request& request) {
    protocol::Done done;
    try {
        done = perform(request);
        done.spoiled = cl::driverLost || (bench_ && bench_->spoiled());
    } catch (const std::exception& error) {
        const auto* failed = dynamic_cast<const cl::Error*>(&error);
        done = {.problem = fmt::format("The device cannot be used: {}.", error.what()), .spoiled = true};
        send_(
            protocol::Found{{.kind = "device-unusable",
                             .severity = Severity::Error,
                             .message = done.problem + " clgauge tries again in a new worker for each case.",
                             .advice = "Check that no other program holds the device, and update the driver.",
                             .call = failed ? failed->call() : "",
                             .error = failed ? errorName(failed->code()) : ""}});
    }
    if (watch_)
        watch_->setAwake(false);
    send_(done);
}

} // namespace clgauge
