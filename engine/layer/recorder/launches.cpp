#include "layer/recorder/launches.h"

#include "layer/host/surroundings.h"
#include "layer/recorder/commands.h"
#include "layer/recorder/queues.h"

#include <algorithm>
#include <cstdlib>

namespace clgauge::layer {
namespace {

using logged::Resize;

const std::map<std::string, LocalSize>& askedSizes() {
    static const auto* const sizes = [] {
        auto parsed = std::make_unique<std::map<std::string, LocalSize>>();
        const std::string text = variable(logged::localSizesVariable);
        for (std::size_t at = 0, equals = 0; (equals = text.find('=', at)) != std::string::npos;) {
            LocalSize& size = (*parsed)[text.substr(at, equals - at)];
            for (const char* before = &text[equals]; *before == '=' || *before == 'x';) {
                char* after = nullptr;
                if (const auto extent = std::strtoull(before + 1, &after, 10); extent > 0 && size.size() < 3)
                    size.push_back(static_cast<std::size_t>(extent));
                before = after;
            }
            at = std::min(text.find(' ', equals), text.size() - 1) + 1;
        }
        return parsed.release();
    }();
    return *sizes;
}

const KnownKernel* describeKernel(cl_kernel kernel, const KnownQueue& queue) {
    const std::string name = queriedText(driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    const auto program = queried<cl_program>(driver.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    std::tuple key{name, std::uint64_t{0}, queue.deviceNumber};
    {
        // Some programs make a kernel anew for every launch.
        const LockedLedger ledger;
        if (const auto found = ledger->programs.find(program); found != ledger->programs.end())
            std::get<1>(key) = found->second.built;
        if (const auto found = ledger->kernels.find(key); found != ledger->kernels.end())
            return &found->second;
    }
    const auto query = driver.clGetKernelWorkGroupInfo;
    const auto asked = askedSizes().find(name);
    KnownKernel facts{.maxGroupSize =
                          queried<std::size_t>(query, kernel, queue.device, CL_KERNEL_WORK_GROUP_SIZE),
                      .requiredSize = queried<std::array<std::size_t, 3>>(query, kernel, queue.device,
                                                                          CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
                      .askedSize = asked != askedSizes().end() ? &asked->second : nullptr};
    const auto multiple =
        queried<std::size_t>(query, kernel, queue.device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
    const auto localBytes = queried<cl_ulong>(query, kernel, queue.device, CL_KERNEL_LOCAL_MEM_SIZE);

    const LockedLedger ledger;
    facts.number = static_cast<std::uint32_t>(ledger->kernels.size());
    const auto [entry, isNew] = ledger->kernels.emplace(key, facts);
    if (isNew) {
        ledger->log.begin(logged::Tag::Kernel)
            .text(name)
            .numbers(queue.deviceNumber, std::get<1>(key), facts.maxGroupSize, multiple, localBytes)
            .numbers(facts.requiredSize[0], facts.requiredSize[1], facts.requiredSize[2])
            .commit();
    }
    return &entry->second;
}

const KnownKernel* knownKernel(cl_kernel kernel, const KnownQueue& queue) {
    const std::pair key{reinterpret_cast<std::uintptr_t>(kernel), queue.deviceNumber};
    {
        const LockedLedger ledger;
        if (const auto found = ledger->kernelObjects.find(key); found != ledger->kernelObjects.end())
            return found->second;
    }
    const KnownKernel* described = describeKernel(kernel, queue);
    const LockedLedger ledger;
    boundEntries(ledger->kernelObjects);
    return ledger->kernelObjects[key] = described;
}

// Without its kernel, a launch is logged as some other command.
CommandFacts launchFacts(cl_command_type type, cl_command_queue queue, cl_kernel kernel, LaunchShape shape) {
    CommandFacts facts{.type = type, .launch = shape};
    quietly([&] {
        facts.queue = knownQueue(queue);
        if (!facts.queue || !kernel || shape.dimensions < 1 || shape.dimensions > 3)
            return;
        facts.launch.kernel = knownKernel(kernel, *facts.queue);
        facts.kind = logged::CommandKind::Kernel;
    });
    return facts;
}

// What can be foreseen is not left to the driver, whose refusal reaches the program's error callback. The
// range is never padded, since the kernel may not expect more work-items.
Resize judgeResize(const LaunchShape& launch) {
    if (!launch.kernel || !launch.kernel->askedSize)
        return Resize::NotAsked;
    const LocalSize& size = *launch.kernel->askedSize;
    const auto& required = launch.kernel->requiredSize;
    if (!size.empty() && size.size() != launch.dimensions)
        return Resize::OtherDimensions;
    if (required[0] != 0 && (size.empty() || !std::equal(size.begin(), size.end(), required.begin())))
        return Resize::FixedByKernel;
    std::uint64_t items = 1;
    bool divides = true;
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        items *= size[axis];
        divides = divides && launch.global && launch.global[axis] % size[axis] == 0;
    }
    if (launch.kernel->maxGroupSize != 0 && items > launch.kernel->maxGroupSize)
        return Resize::TooLarge;
    return divides ? Resize::Applied : Resize::DoesNotDivide;
}

cl_int enqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                    const std::size_t* global, const std::size_t* local, cl_uint count, const cl_event* waits,
                    cl_event* event) {
    CommandFacts facts =
        launchFacts(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, {nullptr, dimensions, offset, global, local});
    LaunchShape& launch = facts.launch;
    const auto forward = [&] {
        return forwardCommand({queue, count, waits, event}, facts, driver.clEnqueueNDRangeKernel, kernel,
                              dimensions, offset, global, launch.local);
    };
    launch.resize = judgeResize(launch);
    if (launch.resize == Resize::Applied) {
        launch.local = launch.kernel->askedSize->empty() ? nullptr : launch.kernel->askedSize->data();
        if (forward() == CL_SUCCESS)
            return CL_SUCCESS;
        launch.local = local;
        launch.resize = Resize::Refused;
    }
    return forward();
}

cl_int enqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* waits,
                   cl_event* event) {
    const std::size_t one = 1;
    CommandFacts facts = launchFacts(CL_COMMAND_TASK, queue, kernel, {nullptr, 1, nullptr, &one, &one});
    if (judgeResize(facts.launch) != Resize::NotAsked)
        facts.launch.resize = Resize::DoesNotDivide;
    return forwardCommand({queue, count, waits, event}, facts, driver.clEnqueueTask, kernel);
}

// A new kernel may have the address of an old one.
void noteNewKernels(CallTime spent, const cl_kernel* kernels, cl_uint count) {
    spent.end();
    logHostCall(logged::HostWork::CreateKernel, spent);
    const LockedLedger ledger;
    auto& objects = ledger->kernelObjects;
    for (cl_uint index = 0; index < count; ++index) {
        const auto handle = reinterpret_cast<std::uintptr_t>(kernels[index]);
        objects.erase(objects.lower_bound({handle, 0}), objects.lower_bound({handle + 1, 0}));
    }
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* status) {
    const CallTime spent;
    cl_kernel made = driver.clCreateKernel(program, name, status);
    noteNewKernels(spent, &made, 1);
    return made;
}

cl_kernel cloneKernel(cl_kernel original, cl_int* status) {
    const CallTime spent;
    cl_kernel made = driver.clCloneKernel(original, status);
    noteNewKernels(spent, &made, 1);
    return made;
}

cl_int createKernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    const CallTime spent;
    cl_uint own = 0;
    cl_uint* made = count ? count : &own;
    const cl_int status = driver.clCreateKernelsInProgram(program, room, kernels, made);
    noteNewKernels(spent, kernels, status == CL_SUCCESS && kernels ? std::min(*made, room) : 0);
    return status;
}

} // namespace

void logAskedSizes() {
    for (const auto& [name, size] : askedSizes()) {
        const LockedLedger ledger;
        ledger->log.begin(logged::Tag::AskedSize).text(name).numbers(size.size());
        for (const std::size_t extent : size)
            ledger->log.numbers(extent);
        ledger->log.commit();
    }
}

void hookLaunches(cl_icd_dispatch& table) {
    hook<enqueueRange>(table.clEnqueueNDRangeKernel);
    hook<enqueueTask>(table.clEnqueueTask);
    hook<createKernel>(table.clCreateKernel);
    hook<cloneKernel>(table.clCloneKernel);
    hook<createKernels>(table.clCreateKernelsInProgram);
}

} // namespace clgauge::layer
