#include "worker/user/user_program.h"

#include "kernel/build_log.h"
#include "kernel/element_type.h"
#include "kernel/source_text.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace clgauge {
namespace {

bool tellsParameters(const Bench& bench) {
    return cl::api.clGetKernelArgInfo && bench.device().version() >= OpenClVersion{1, 2};
}

std::string pointeeOf(const KernelParameter& parameter) {
    return std::string(trimmed(split(parameter.declared, '*').front()));
}

// From a type's size, its lanes, and the last byte of its first lane in -1 / 2: 0 for a signed integer, 0x7F
// for an unsigned one, and with the sign bit set for -0.5.
std::string typeFromProbe(const std::uint8_t* slot, std::size_t valueAt) {
    const std::size_t lanes = std::max<std::size_t>(slot[1], 1);
    ElementType type{.laneBytes = std::max<std::size_t>(slot[0] / lanes, 1), .lanes = lanes};
    const std::uint8_t top = slot[valueAt + std::min<std::size_t>(type.laneBytes, 8) - 1];
    if (top < 0x80)
        type.kind = top == 0 ? ElementType::Kind::Signed : ElementType::Kind::Unsigned;
    return slot[0] == 0 ? "" : toString(type);
}

} // namespace

UserProgram::UserProgram(Bench& bench, const protocol::KernelTask& task)
    : bench_(bench), source_(withMacros(task)),
      options_(trimmed(task.setup.options + (tellsParameters(bench) ? " -cl-kernel-arg-info" : ""))),
      program_(build("")) {}

cl::Program UserProgram::build(const std::string& appendix) const {
    try {
        return bench_.build(source_.text + appendix, options_);
    } catch (const cl::BuildError& error) {
        throw cl::BuildError(error.code(), relocatedLog(error.log(), source_), error.call());
    }
}

std::string UserProgram::log() const {
    return relocatedLog(program_.log(), source_);
}

// Only the compiler knows which of several typedefs under #if holds. A struct fails to build here.
std::vector<std::string> UserProgram::typesBehind(const std::vector<std::string>& names) const {
    // Room and alignment for the widest vector.
    constexpr std::size_t half = 128;
    std::string probe = "\n__kernel void clgauge_types(__global uchar* clgauge_slot) {\n";
    for (const std::string& name : names)
        probe +=
            fmt::format("clgauge_slot[0] = sizeof({0}); clgauge_slot[1] = vec_step({0});\n"
                        "*(__global {0}*)(clgauge_slot + {1}) = ({0})(-1) / ({0})(2); clgauge_slot += {2};\n",
                        name, half, 2 * half);
    std::vector<std::string> types;
    try {
        const cl::Program program = build(probe + "}\n");
        const cl::Kernel kernel(program, "clgauge_types");
        std::vector<std::uint8_t> slots(2 * half * names.size());
        const Buffer buffer =
            bench_.buffer(slots.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, slots.data());
        kernel.setArguments(buffer);
        bench_.service().launch(kernel, {1}, {1});
        bench_.service().read(buffer.get(), std::as_writable_bytes(std::span(slots)));
        bench_.service().finish();
        for (std::size_t index = 0; index < names.size(); ++index)
            types.push_back(typeFromProbe(&slots[2 * half * index], half));
    } catch (const cl::BuildError&) {
        for (const std::string& name : names)
            types.push_back(names.size() == 1 ? "" : typesBehind({name}).front());
        bench_.context().forgetMessages();
    }
    return types;
}

void UserProgram::resolveTypedefs(std::vector<BuiltKernel>& kernels) const {
    std::vector<std::string> names;
    std::vector<std::pair<KernelParameter*, std::size_t>> waiting;
    for (BuiltKernel& kernel : kernels) {
        for (KernelParameter& parameter : kernel.parameters) {
            const std::string name = pointeeOf(parameter);
            if (const auto type = parseElementType(name)) {
                parameter.type = toString(*type);
            } else if (parameter.kind != ParameterKind::Opaque && !name.starts_with("struct ") &&
                       name != "void") {
                if (std::count(names.begin(), names.end(), name) == 0)
                    names.push_back(name);
                waiting.emplace_back(&parameter, std::find(names.begin(), names.end(), name) - names.begin());
            }
        }
    }
    const std::vector<std::string> types = names.empty() ? names : typesBehind(names);
    for (const auto& [parameter, index] : waiting)
        parameter->type = types[index];
}

std::vector<BuiltKernel> UserProgram::describe(const std::vector<std::string>& names) const {
    std::vector<BuiltKernel> kernels;
    for (const std::string& name : names) {
        const cl::Kernel kernel(program_, name);
        kernels.push_back({kernel.limits(), kernel.parameterCount()});
        if (tellsParameters(bench_))
            kernels.back().parameters = kernel.parameters();
    }
    resolveTypedefs(kernels);
    return kernels;
}

std::string buildProblem(const cl::BuildError& error) {
    if (error.code() == CL_COMPILER_NOT_AVAILABLE)
        return "The device has no compiler.";
    if (error.code() == CL_INVALID_BUILD_OPTIONS)
        return "The driver refused the build options (CL_INVALID_BUILD_OPTIONS).";
    for (const Diagnostic& diagnostic : parseBuildLog(error.log())) {
        if (diagnostic.severity == Severity::Error)
            return fmt::format("The source did not build. The first error is {}.", toString(diagnostic));
    }
    return fmt::format("The source did not build: {}.", error.what());
}

} // namespace clgauge
