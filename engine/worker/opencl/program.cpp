#include "worker/opencl/program.h"

#include "model/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace clgauge::cl {
namespace {

std::string buildLog(cl_program program, cl_device_id device) {
    constexpr std::size_t longestLog = std::size_t{16} << 20;
    std::size_t size = 0;
    if (api.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size) != CL_SUCCESS ||
        size > longestLog)
        return {};
    std::string text(size, '\0');
    api.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text.data(), nullptr);
    std::string log;
    appendBounded(log, trimmed(text));
    return log;
}

} // namespace

Program::Program(const Context& context, std::string_view source, const std::string& options)
    : device_(context.device()) {
    const char* text = source.data();
    const std::size_t length = source.size();
    handle_.reset(api.clCreateProgramWithSource.create(context.get(), 1U, &text, &length));
    if (const cl_int status = api.clBuildProgram(get(), 1, &device_, options.c_str(), nullptr, nullptr);
        status != CL_SUCCESS)
        throw BuildError(status, buildLog(get(), device_));
}

Kernel::Kernel(const Program& program, std::string name)
    : name_(std::move(name)), device_(program.device()),
      handle_(api.clCreateKernel.create(program.get(), name_.c_str())) {}

KernelLimits Kernel::limits() const {
    // Starting from zero also makes sense of a driver that writes 4 bytes where 8 are due.
    const auto ask = [&]<class Value>(cl_kernel_work_group_info name, Value value) {
        return api.clGetKernelWorkGroupInfo(get(), device_, name, sizeof value, &value, nullptr) == CL_SUCCESS
                   ? value
                   : Value{};
    };
    const auto plausible = []<class Value>(Value value, std::uint64_t most) {
        return value <= most ? value : Value{};
    };
    constexpr std::uint64_t mostItems = 1 << 20;
    constexpr std::uint64_t mostBytes = 1 << 30;
    KernelLimits limits{.name = name_,
                        .maxGroupSize = plausible(ask(CL_KERNEL_WORK_GROUP_SIZE, std::size_t{}), mostItems),
                        .preferredMultiple = plausible(
                            ask(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, std::size_t{}), mostItems),
                        .localBytes = plausible(ask(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{}), mostBytes),
                        .privateBytes = plausible(ask(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong{}), mostBytes)};
    const auto required = ask(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, std::array<std::size_t, 3>{});
    if (std::all_of(required.begin(), required.end(),
                    [&](std::size_t extent) { return plausible(extent, mostItems) > 0; }))
        limits.requiredSize.assign(required.begin(), required.end());
    return limits;
}

} // namespace clgauge::cl
