#include "layer/recorder/queues.h"

#include "layer/recorder/completions.h"
#include "layer/recorder/devices.h"

#include <algorithm>
#include <string_view>

namespace clgauge::layer {
namespace {

constexpr cl_command_queue_properties profilingBit = CL_QUEUE_PROFILING_ENABLE;
constexpr std::string_view createQueueExtension = "clCreateCommandQueueWithPropertiesKHR";

using PropertyList = std::vector<cl_queue_properties>;

std::shared_ptr<KnownQueue> findQueue(cl_command_queue handle) {
    const LockedLedger ledger;
    const auto found = ledger->queues.find(handle);
    return found != ledger->queues.end() ? found->second : nullptr;
}

// `isNew` replaces what is known of an earlier queue at the same address.
std::shared_ptr<KnownQueue> addQueue(cl_command_queue handle, KnownQueue facts, bool isNew) {
    facts.device = queried<cl_device_id>(driver.clGetCommandQueueInfo, handle, CL_QUEUE_DEVICE);
    if (!facts.device)
        return nullptr;
    facts.deviceNumber = deviceNumber(facts.device);
    const auto bits =
        queried<cl_command_queue_properties>(driver.clGetCommandQueueInfo, handle, CL_QUEUE_PROPERTIES);
    facts.outOfOrder = (bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    auto queue = std::make_shared<KnownQueue>(std::move(facts));
    collectAtExit();

    const LockedLedger ledger;
    // A released queue is kept for a while, because its events may still be asked for their times.
    if (ledger->queueCount % 1024 == 1023)
        std::erase_if(ledger->queues, [](const auto& entry) { return entry.second->references <= 0; });
    std::shared_ptr<KnownQueue>& entry = ledger->queues[handle];
    if (entry && !isNew)
        return entry;
    entry = queue;
    queue->number = ledger->queueCount++;
    ledger->log.begin(logged::Tag::Queue)
        .numbers(queue->deviceNumber, queue->outOfOrder, (bits & profilingBit) != 0 && !queue->hidesProfiling)
        .commit();
    return queue;
}

// `create` is told whether to add profiling. Where that is refused, the program gets what it asked for.
cl_command_queue createProfiled(KnownQueue facts, const auto& create) {
    CallTime spent;
    cl_command_queue made = facts.hidesProfiling ? create(true) : nullptr;
    if (!made) {
        facts.hidesProfiling = false;
        made = create(false);
    }
    spent.end();
    logHostCall(logged::HostWork::CreateQueue, spent);
    if (made)
        quietly([&] { addQueue(made, std::move(facts), true); });
    return made;
}

cl_command_queue createQueue(cl_context context, cl_device_id device, cl_command_queue_properties bits,
                             cl_int* status) {
    return createProfiled({.hidesProfiling = (bits & profilingBit) == 0}, [&](bool profiled) {
        return driver.clCreateCommandQueue(context, device, profiled ? bits | profilingBit : bits, status);
    });
}

cl_command_queue createFromList(decltype(driver.clCreateCommandQueueWithProperties) create,
                                cl_context context, cl_device_id device, const cl_queue_properties* list,
                                cl_int* status) {
    KnownQueue facts;
    PropertyList changed;
    quietly([&] {
        PropertyList asked;
        cl_command_queue_properties bits = 0;
        for (const cl_queue_properties* pair = list; pair && pair[0] != 0; pair += 2) {
            asked.insert(asked.end(), pair, pair + 2);
            if (pair[0] == CL_QUEUE_PROPERTIES)
                bits = pair[1];
            else
                changed.insert(changed.end(), pair, pair + 2);
        }
        if (list)
            asked.push_back(0);
        changed.insert(changed.end(), {CL_QUEUE_PROPERTIES, bits | profilingBit, 0});
        facts.askedProperties = std::move(asked);
        facts.hidesProfiling = (bits & (profilingBit | CL_QUEUE_ON_DEVICE)) == 0;
    });
    return createProfiled(std::move(facts), [&](bool profiled) {
        return create(context, device, profiled ? changed.data() : list, status);
    });
}

cl_command_queue createQueueWithProperties(cl_context context, cl_device_id device,
                                           const cl_queue_properties* list, cl_int* status) {
    return createFromList(driver.clCreateCommandQueueWithProperties, context, device, list, status);
}

cl_command_queue createQueueByExtension(cl_context context, cl_device_id device,
                                        const cl_queue_properties* list, cl_int* status) {
    const auto platform = queried<cl_platform_id>(driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    if (void* create = driver.clGetExtensionFunctionAddressForPlatform(platform, createQueueExtension.data()))
        return createFromList(reinterpret_cast<decltype(driver.clCreateCommandQueueWithProperties)>(create),
                              context, device, list, status);
    if (status)
        *status = CL_INVALID_DEVICE;
    return nullptr;
}

void* seenExtension(const char* name, void* address) {
    if (!address || !name)
        return address;
    if (name == createQueueExtension)
        return reinterpret_cast<void*>(Hook<createQueueByExtension>::call);
    if (std::string_view(name).starts_with("clEnqueue")) {
        quietly([&] {
            if (const LockedLedger ledger; ledger->extensions.insert(name).second)
                ledger->log.begin(logged::Tag::Extension).text(name).commit();
        });
    }
    return address;
}

void* getExtension(const char* name) {
    return seenExtension(name, driver.clGetExtensionFunctionAddress(name));
}

void* getPlatformExtension(cl_platform_id platform, const char* name) {
    return seenExtension(name, driver.clGetExtensionFunctionAddressForPlatform(platform, name));
}

cl_int answerWithList(const PropertyList& list, std::size_t room, void* value, std::size_t* size) {
    const std::size_t bytes = list.size() * sizeof(cl_queue_properties);
    if (value && room < bytes)
        return CL_INVALID_VALUE;
    if (value)
        std::copy_n(reinterpret_cast<const char*>(list.data()), bytes, static_cast<char*>(value));
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}

cl_int getQueueInfo(cl_command_queue handle, cl_command_queue_info name, std::size_t room, void* value,
                    std::size_t* size) {
    // In some drivers, each event counts.
    if (name == CL_QUEUE_REFERENCE_COUNT)
        collectAll();
    if (name == CL_QUEUE_PROPERTIES_ARRAY) {
        const std::shared_ptr<KnownQueue> queue = findQueue(handle);
        std::size_t bytes = 0;
        if (queue && queue->askedProperties &&
            driver.clGetCommandQueueInfo(handle, name, 0, nullptr, &bytes) == CL_SUCCESS)
            return answerWithList(*queue->askedProperties, room, value, size);
    }
    const cl_int status = driver.clGetCommandQueueInfo(handle, name, room, value, size);
    if (status == CL_SUCCESS && name == CL_QUEUE_PROPERTIES && value && hidesProfiling(handle))
        *static_cast<cl_command_queue_properties*>(value) &= ~profilingBit;
    return status;
}

// OpenCL 1.0's way to turn profiling on and off.
cl_int setQueueProperty(cl_command_queue handle, cl_command_queue_properties bits, cl_bool enable,
                        cl_command_queue_properties* old) {
    const bool hidden = hidesProfiling(handle);
    const cl_int status =
        driver.clSetCommandQueueProperty(handle, enable ? bits : bits & ~profilingBit, enable, old);
    if (status == CL_SUCCESS && old && hidden)
        *old &= ~profilingBit;
    if (const auto queue = findQueue(handle); queue && status == CL_SUCCESS && (bits & profilingBit) != 0) {
        const LockedLedger ledger;
        queue->hidesProfiling = !enable;
    }
    return status;
}

void countReference(cl_command_queue handle, int change) {
    const LockedLedger ledger;
    if (const auto found = ledger->queues.find(handle); found != ledger->queues.end())
        found->second->references += change;
}

cl_int retainQueue(cl_command_queue handle) {
    countReference(handle, 1);
    return driver.clRetainCommandQueue(handle);
}

cl_int releaseQueue(cl_command_queue handle) {
    countReference(handle, -1);
    collectAll();
    return driver.clReleaseCommandQueue(handle);
}

} // namespace

std::shared_ptr<KnownQueue> knownQueue(cl_command_queue handle) {
    const std::shared_ptr<KnownQueue> found = findQueue(handle);
    return found || !handle ? found : addQueue(handle, {}, false);
}

bool hidesProfiling(cl_command_queue handle) noexcept {
    const LockedLedger ledger;
    const auto found = ledger->queues.find(handle);
    return found != ledger->queues.end() && found->second->hidesProfiling;
}

void hookQueues(cl_icd_dispatch& table) {
    hook<createQueue>(table.clCreateCommandQueue);
    hook<createQueueWithProperties>(table.clCreateCommandQueueWithProperties);
    hook<getExtension>(table.clGetExtensionFunctionAddress);
    hook<getPlatformExtension>(table.clGetExtensionFunctionAddressForPlatform);
    hook<getQueueInfo>(table.clGetCommandQueueInfo);
    hook<setQueueProperty>(table.clSetCommandQueueProperty);
    hook<retainQueue>(table.clRetainCommandQueue);
    hook<releaseQueue>(table.clReleaseCommandQueue);
}

} // namespace clgauge::layer
