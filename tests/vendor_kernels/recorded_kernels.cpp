#include "recorded_kernels.h"

#include "worker/benchmarks/catalogue.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <deque>
#include <set>
#include <type_traits>

namespace clgauge::test {
namespace {

// A program's handle, and that of each of its kernels, is the address of its entry here.
std::deque<BuildRequest> requests;
// Every other handle, and all mapped memory.
std::vector<std::byte> scratch(std::size_t{64} << 20);

template <class Return, class... Arguments>
void bindSuccess(cl::Entry<Return (*)(Arguments...)>& entry) {
    entry.bind(reinterpret_cast<const void*>(+[](Arguments...) -> Return {
        if constexpr (std::is_pointer_v<Return>)
            return reinterpret_cast<Return>(scratch.data());
        else
            return Return();
    }));
}

cl_program noteSource(cl_context, cl_uint, const char** text, const std::size_t* length, cl_int*) {
    return reinterpret_cast<cl_program>(&requests.emplace_back(BuildRequest{{*text, *length}, {}}));
}

cl_int noteOptions(cl_program program, cl_uint, const cl_device_id*, const char* options,
                   void (*)(cl_program, void*), void*) {
    reinterpret_cast<BuildRequest*>(program)->options = options;
    return CL_SUCCESS;
}

cl_kernel kernelOf(cl_program program, const char*, cl_int*) {
    return reinterpret_cast<cl_kernel>(program);
}

void bindRecorder() {
#define CLGAUGE_BIND(name, majorNumber, minorNumber) bindSuccess(cl::api.name);
    CLGAUGE_ENTRY_POINTS(CLGAUGE_BIND)
#undef CLGAUGE_BIND
    cl::api.clCreateProgramWithSource.bind(reinterpret_cast<const void*>(&noteSource));
    cl::api.clBuildProgram.bind(reinterpret_cast<const void*>(&noteOptions));
    cl::api.clCreateKernel.bind(reinterpret_cast<const void*>(&kernelOf));
}

void recordVariant(Bench& bench, const Definition& definition, const Point& point, const Variant& variant,
                   std::vector<TimedKernel>& timed) {
    const auto workload = variant.make(bench, variant.smallest);
    workload->poison();
    for (const Command& command : workload->commands()) {
        const Launch& launch = command.launch;
        if (command.enqueue) {
            command.enqueue(bench.service(), nullptr);
            continue;
        }
        Parameters parameters = variant.parameters;
        parameters.insert(point.parameters.begin(), point.parameters.end());
        const auto items = static_cast<double>(itemsIn(launch.global));
        timed.push_back({definition.benchmark.id,
                         definition.benchmark.traits.group,
                         parameters,
                         std::count(variant.marks.begin(), variant.marks.end(), Mark::Emulated) > 0,
                         *reinterpret_cast<const BuildRequest*>(launch.kernel->get()),
                         launch.kernel->name(),
                         {workload->work().operations / items, workload->work().bytes / items}});
        return;
    }
}

} // namespace

RecordedKernels recordKernels(const Properties& device) {
    bindRecorder();
    requests.clear();
    const protocol::Send ignore = [](const protocol::Message&) {};
    Bench bench(nullptr, nullptr, DeviceFacts({.properties = device}, {.properties = device}), ignore);
    // Curves go on with the same kernel.
    bench.experience.reach = std::size_t{1} << 16;
    // There is no timer to judge.
    bench.experience.transferTimers = {{CL_COMMAND_WRITE_BUFFER, true}, {CL_COMMAND_READ_BUFFER, true}};

    RecordedKernels recorded;
    for (const Definition& definition : catalogue()) {
        // These time no kernel.
        if (definition.check || definition.benchmark.traits.group == BenchmarkGroup::Transfer)
            continue;
        std::vector<Point> points;
        try {
            points = definition.points(bench, {});
        } catch (const Unsupported&) {
            continue;
        }
        for (const Point& point : points) {
            for (const Variant& variant : point.variants)
                recordVariant(bench, definition, point, variant, recorded.timed);
        }
    }
    const std::set<BuildRequest> distinct(requests.begin(), requests.end());
    recorded.programs.assign(distinct.begin(), distinct.end());
    return recorded;
}

} // namespace clgauge::test
