#include "worker/user/register_counts.h"

#include "kernel/building/kernel_resources.h"

#include <CL/cl_ext.h>

#include <string>
#include <vector>

namespace clgauge {
namespace {

constexpr std::size_t largestAnswer = std::size_t{256} << 20;

std::vector<std::uint8_t> binaryOf(const cl::Program& program) {
    std::size_t size = 0;
    if (cl::api.clGetProgramInfo(program.get(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) !=
            CL_SUCCESS ||
        size == 0 || size > largestAnswer)
        return {};
    std::vector<std::uint8_t> binary(size);
    std::uint8_t* room = binary.data();
    if (cl::api.clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof room, &room, nullptr) !=
        CL_SUCCESS)
        return {};
    return binary;
}

// Program::log() leaves out the middle of a long one, and so the lines of most kernels.
std::string wholeLogOf(const cl::Program& program) {
    std::size_t size = 0;
    if (cl::api.clGetProgramBuildInfo(program.get(), program.device(), CL_PROGRAM_BUILD_LOG, 0, nullptr,
                                      &size) != CL_SUCCESS ||
        size > largestAnswer)
        return {};
    std::string log(size, '\0');
    cl::api.clGetProgramBuildInfo(program.get(), program.device(), CL_PROGRAM_BUILD_LOG, size, log.data(),
                                  nullptr);
    return log;
}

} // namespace

void addRegisterCounts(const Bench& bench, const cl::Program& program, const cl::Kernel& kernel,
                       KernelLimits& limits) {
    if (bench.device().isCpu())
        return;
    if (bench.device().nvidiaCapability() > 0)
        readPtxasLog(wholeLogOf(program), limits);
    if (bench.device().has("cl_amd_device_attribute_query"))
        readCodeObject(binaryOf(program), limits);
    cl_ulong spilt = 0;
    if (bench.device().has("cl_intel_required_subgroup_size") &&
        cl::api.clGetKernelWorkGroupInfo(kernel.get(), program.device(), CL_KERNEL_SPILL_MEM_SIZE_INTEL,
                                         sizeof spilt, &spilt, nullptr) == CL_SUCCESS)
        limits.spillBytes = spilt;
}

} // namespace clgauge
