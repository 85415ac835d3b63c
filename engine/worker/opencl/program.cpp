#include "worker/opencl/program.h"

#include "text/lists.h"
#include "text/strings.h"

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

// Far more than any program has kernels, or any kernel parameters.
constexpr cl_uint mostOfProgram = 4096;

// `ask` takes the size of the room and the room.
template <class Ask>
std::string nameFrom(const Ask& ask) {
    std::array<char, 1024> name{};
    ask(name.size() - 1, name.data());
    return std::string(trimmed(name.data()));
}

KernelParameter parameterOf(cl_kernel kernel, cl_uint index) {
    const auto ask = [&](cl_kernel_arg_info query) {
        return [=](std::size_t size, void* value) {
            api.clGetKernelArgInfo.check(kernel, index, query, size, value, nullptr);
        };
    };
    KernelParameter parameter{nameFrom(ask(CL_KERNEL_ARG_NAME)), nameFrom(ask(CL_KERNEL_ARG_TYPE_NAME))};
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER)(sizeof space, &space);
    ask(CL_KERNEL_ARG_TYPE_QUALIFIER)(sizeof qualifiers, &qualifiers);
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    ask(CL_KERNEL_ARG_ACCESS_QUALIFIER)(sizeof access, &access);

    if ((qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0)
        parameter.declared.insert(0, "pipe ");
    const std::string& type = parameter.declared;
    // Only images and pipes have an access qualifier, whatever a typedef calls them.
    const bool handle = access != CL_KERNEL_ARG_ACCESS_NONE && type.find('*') == std::string::npos &&
                        space != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    if (type.starts_with("pipe ") || type == "queue_t")
        parameter.kind = ParameterKind::Opaque;
    else if (type == "sampler_t")
        parameter.kind = ParameterKind::Sampler;
    else if (handle ||
             (type.starts_with("image") && type.ends_with("_t") && space != CL_KERNEL_ARG_ADDRESS_PRIVATE) ||
             type == "image2d_t" || type == "image3d_t")
        parameter.kind = ParameterKind::Image;
    else if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL)
        parameter.kind = ParameterKind::Global;
    else if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
        parameter.kind = ParameterKind::Constant;
    else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        parameter.kind = ParameterKind::Local;
    parameter.readOnly =
        (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 || parameter.kind == ParameterKind::Constant;
    if (parameter.kind == ParameterKind::Image) {
        parameter.writeOnly = access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
        parameter.readOnly = !parameter.writeOnly && access != CL_KERNEL_ARG_ACCESS_READ_WRITE;
    }
    return parameter;
}

// Apple silicon compiles for the GPU only when a kernel is created, and tells of a failure with a code that
// the specification does not have there.
template <class Create>
auto finishingBuild(const Program& program, const Create& create) {
    try {
        return create();
    } catch (const Error& error) {
        if (error.code() == CL_INVALID_KERNEL)
            throw BuildError(error.code(), program.log(), error.call());
        throw;
    }
}

} // namespace

Program::Program(const Context& context, std::string_view source, const std::string& options)
    : device_(context.device()) {
    const char* text = source.data();
    const std::size_t length = source.size();
    handle_.reset(api.clCreateProgramWithSource.create(context.get(), 1U, &text, &length));
    build(options);
}

Program Program::fromBinary(const Context& context, std::string_view binary) {
    Program program(context.device());
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t length = binary.size();
    program.handle_.reset(
        api.clCreateProgramWithBinary.create(context.get(), 1U, &program.device_, &length, &bytes, nullptr));
    program.build({});
    return program;
}

void Program::build(const std::string& options) const {
    if (const cl_int status = api.clBuildProgram(get(), 1, &device_, options.c_str(), nullptr, nullptr);
        status != CL_SUCCESS)
        throw BuildError(status, buildLog(get(), device_));
}

std::string Program::log() const {
    return buildLog(get(), device_);
}

std::string Program::binary() const {
    std::size_t size = 0;
    api.clGetProgramInfo.check(get(), cl_program_info{CL_PROGRAM_BINARY_SIZES}, sizeof size, &size, nullptr);
    std::string bytes(size, '\0');
    char* room = bytes.data();
    api.clGetProgramInfo.check(get(), cl_program_info{CL_PROGRAM_BINARIES}, sizeof room, &room, nullptr);
    return bytes;
}

// CL_PROGRAM_KERNEL_NAMES would need OpenCL 1.2.
std::vector<std::string> Program::kernelNames() const {
    cl_uint count = 0;
    finishingBuild(*this, [&] { api.clCreateKernelsInProgram.check(get(), 0, nullptr, &count); });
    std::vector<cl_kernel> made(std::min(count, mostOfProgram));
    if (!made.empty())
        finishingBuild(*this, [&] {
            api.clCreateKernelsInProgram.check(get(), static_cast<cl_uint>(made.size()), made.data(),
                                               nullptr);
        });
    const std::vector<Handle<cl_kernel, &Api::clReleaseKernel>> kernels(made.begin(), made.end());
    return mapped(kernels, [](const auto& kernel) {
        return nameFrom([&](std::size_t size, void* value) {
            api.clGetKernelInfo.check(kernel.get(), CL_KERNEL_FUNCTION_NAME, size, value, nullptr);
        });
    });
}

Kernel::Kernel(const Program& program, std::string name)
    : name_(std::move(name)), device_(program.device()),
      handle_(
          finishingBuild(program, [&] { return api.clCreateKernel.create(program.get(), name_.c_str()); })) {}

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
    if (std::ranges::all_of(required, [&](std::size_t extent) { return plausible(extent, mostItems) > 0; }))
        limits.requiredSize.assign(required.begin(), required.end());
    return limits;
}

std::size_t Kernel::parameterCount() const {
    cl_uint count = 0;
    api.clGetKernelInfo.check(get(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
    return std::min(count, mostOfProgram);
}

std::vector<KernelParameter> Kernel::parameters() const {
    std::vector<KernelParameter> found(parameterCount());
    try {
        for (cl_uint index = 0; index < found.size(); ++index)
            found[index] = parameterOf(get(), index);
    } catch (const Error&) {
        found.clear();
    }
    return found;
}

} // namespace clgauge::cl
