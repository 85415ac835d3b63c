#include "worker/inspect/probes/probe.h"

#include "embedded/device_enqueue_cl.h"
#include "worker/measure/bench/failure.h"

#include <array>
#include <thread>

namespace clgauge {
namespace {

cl::Queue accepted(const Testbed& testbed, cl_command_queue_properties properties, std::string& progress) {
    progress = "Refused:";
    cl::Queue queue(testbed.bench().context(), properties);
    progress = "Accepted, but does not work.";
    if (queue.lacks(properties))
        throw WrongOutput("The queue reports that it lacks the property.");
    return queue;
}

Attempt chainOn(cl_command_queue_properties properties) {
    return [properties](Testbed& testbed, std::string& progress) {
        testbed.runChain(accepted(testbed, properties, progress));
        return "Accepted; dependent launches give the right result.";
    };
}

std::string tryProfiling(Testbed& testbed, std::string& progress) {
    const cl::Queue queue = accepted(testbed, CL_QUEUE_PROFILING_ENABLE, progress);
    testbed.runChain(queue);

    const cl::Kernel advance(testbed.program(), "advance");
    const cl::Memory word = testbed.poisoned(1);
    advance.setArguments(word, testbed.salt());
    const auto timedLaunch = [&] {
        const cl::Event event = queue.launch(advance, {1}, {1});
        queue.finish();
        return cl::timestampsOf(event);
    };
    const cl::Timestamps times = timedLaunch();
    if (!times.queued || !times.submitted || !times.started || !times.ended)
        throw WrongOutput("A finished launch lacks timestamps.");
    // Some drivers answer with constants. The pause outlasts the tick of any real timer.
    std::this_thread::sleep_for(std::chrono::milliseconds(40));
    if (timedLaunch().ended == times.ended)
        throw WrongOutput("Every launch has the same timestamps.");
    if (times.started > times.ended)
        throw WrongOutput("END comes before START.");
    if (times.queued > times.submitted || times.submitted > times.started) {
        progress = "Accepted, and START precedes END.";
        throw WrongOutput("QUEUED, SUBMIT and START are out of order.");
    }
    return "Accepted; all four timestamps are there, in order.";
}

bool advertisesDeviceQueues(const DeviceFacts& device) {
    return device.number("CL_DEVICE_MAX_ON_DEVICE_QUEUES") > 0;
}

std::string tryDeviceQueue(Testbed& testbed, std::string& progress) {
    constexpr auto properties =
        CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    const cl::Queue queue = accepted(testbed, properties, progress);
    // NVIDIA's driver accepts one that it does not advertise, and the launch then never ends.
    if (!advertisesDeviceQueues(testbed.device())) {
        progress = "Accepted.";
        throw Unsupported("Not used, since that can hang the device.");
    }
    const cl::Program program = testbed.buildModern(embedded::device_enqueue_cl);
    const cl::Kernel parent(program, "parent");
    const cl::Memory out = testbed.poisoned(2);
    const cl_uint salt = testbed.salt();
    parent.setArguments(out, salt);
    testbed.runOnce(parent);
    expectWords(testbed.read(out, 2), {0, salt});
    return "Accepted; a kernel launches another.";
}

constexpr std::array<cl_queue_properties, 3> plainQueue{CL_QUEUE_PROPERTIES, 0, 0};

cl_command_queue createClassic(const cl::Context& context) {
    return cl::api.clCreateCommandQueue.create(context.get(), context.device(),
                                               cl_command_queue_properties{0});
}

cl_command_queue createWithProperties(const cl::Context& context) {
    return cl::api.clCreateCommandQueueWithProperties.create(context.get(), context.device(),
                                                             plainQueue.data());
}

cl_command_queue createThroughExtension(const cl::Context& context) {
    cl::Entry<decltype(&::clCreateCommandQueueWithProperties)> entry("clCreateCommandQueueWithPropertiesKHR");
    entry.bind(cl::api.clGetExtensionFunctionAddressForPlatform(context.platform(), entry.name()));
    if (!entry)
        throw Unsupported("The driver gives no address for it.");
    return entry.create(context.get(), context.device(), plainQueue.data());
}

Probe creationProbe(std::string id, std::string function, bool offered, std::string claimed,
                    cl_command_queue (*create)(const cl::Context&)) {
    Probe probe =
        featureProbe(std::move(id), std::move(function), offered, [create](Testbed& testbed, std::string&) {
            testbed.runChain(cl::Queue(create(testbed.bench().context())));
            return "Gives a working queue.";
        });
    probe.claim.claimed = std::move(claimed);
    return offered ? probe : untried(probe, "calling a function that a driver lacks is a crash.");
}

} // namespace

Probes queueProbes(const DeviceFacts& device) {
    Probe inOrder = featureProbe("queue.in-order", "In-order queue", true, chainOn(0));
    inOrder.claim.claimed = "Required";
    inOrder.needs = Probe::Needs::Compiler;

    // Which functions exist is the platform's matter, whatever the device's version.
    const OpenClVersion platform =
        parseOpenClVersion(textOf(device.platformProperties(), "CL_PLATFORM_VERSION"))
            .value_or(OpenClVersion{});
    const bool modern = platform >= OpenClVersion{2, 0};
    const bool extension = device.has("cl_khr_create_command_queue") && platform >= OpenClVersion{1, 2};
    return {inOrder,
            featureProbe("queue.out-of-order", "Out-of-order queue",
                         device.advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                         chainOn(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)),
            featureProbe("queue.profiling", "Profiling queue", device.advertises(CL_QUEUE_PROFILING_ENABLE),
                         tryProfiling),
            fromVersion(featureProbe("queue.on-device", "On-device queue", advertisesDeviceQueues(device),
                                     tryDeviceQueue),
                        device, {2, 0}),
            creationProbe("create-queue.classic", "clCreateCommandQueue", true,
                          modern ? "Deprecated" : "Required", createClassic),
            creationProbe("create-queue.with-properties", "clCreateCommandQueueWithProperties", modern,
                          modern ? "Required" : "Not before 2.0", createWithProperties),
            creationProbe("create-queue.khr", "clCreateCommandQueueWithPropertiesKHR", extension,
                          extension ? "Advertised" : "Not advertised", createThroughExtension)};
}

} // namespace clgauge
