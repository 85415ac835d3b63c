#include "worker/user/user_program.h"

#include "kernel/building/build_log.h"
#include "kernel/code/source_text.h"
#include "kernel/expressions/element_type.h"
#include "kernel/setup/argument_text.h"
#include "text/strings.h"
#include "worker/user/header_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>

namespace clgauge {
namespace {

bool tellsParameters(const Bench& bench) {
    return cl::api.clGetKernelArgInfo && bench.device().version() >= OpenClVersion{1, 2};
}

// Even an empty one, or a driver would find a header in the working folder that no other machine gets.
bool needsFolder(const SourceFiles& source) {
    return !source.headers.empty() || source.computedIncludes;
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
    : bench_(bench), source_{withMacros(task), task.source.headers, task.source.computedIncludes},
      options_(trimmed(task.setup.options + (tellsParameters(bench) ? " -cl-kernel-arg-info" : "") +
                       (needsFolder(source_) ? " -I ." : ""))),
      program_(build("")) {}

cl::Program UserProgram::build(const std::string& appendix) const {
    std::optional<HeaderFolder> folder;
    if (needsFolder(source_))
        folder.emplace(source_);
    try {
        return bench_.build(source_.text + appendix, options_);
    } catch (const cl::BuildError& error) {
        throw cl::BuildError(error.code(), uniformLog(error.log(), source_), error.call());
    }
}

std::string UserProgram::log() const {
    return uniformLog(program_.log(), source_);
}

// What the body writes to clgauge_slot. Empty where it does not build.
std::vector<std::uint8_t> UserProgram::probe(const std::string& body, std::size_t bytes) const {
    try {
        const cl::Program program =
            build("\n__kernel void clgauge_types(__global uchar* clgauge_slot) {\n" + body + "}\n");
        const cl::Kernel kernel(program, "clgauge_types");
        std::vector<std::uint8_t> slots(bytes);
        const Buffer buffer =
            bench_.buffer(slots.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, slots.data());
        kernel.setArguments(buffer);
        bench_.service().launch(kernel, {1}, {1});
        bench_.service().read(buffer.get(), std::as_writable_bytes(std::span(slots)));
        bench_.service().finish();
        return slots;
    } catch (const cl::BuildError&) {
        bench_.context().forgetMessages();
        return {};
    }
}

// Only the compiler knows which of several typedefs under #if holds. A struct fails to build here.
std::vector<std::string> UserProgram::typesBehind(const std::vector<std::string>& names) const {
    // Room and alignment for the widest vector.
    constexpr std::size_t half = 128;
    std::string body;
    for (const std::string& name : names)
        body +=
            fmt::format("clgauge_slot[0] = sizeof({0}); clgauge_slot[1] = vec_step({0});\n"
                        "*(__global {0}*)(clgauge_slot + {1}) = ({0})(-1) / ({0})(2); clgauge_slot += {2};\n",
                        name, half, 2 * half);
    const std::vector<std::uint8_t> slots = probe(body, 2 * half * names.size());
    std::vector<std::string> types;
    for (std::size_t index = 0; index < names.size(); ++index)
        types.push_back(!slots.empty()      ? typeFromProbe(&slots[2 * half * index], half)
                        : names.size() == 1 ? ""
                                            : typesBehind({names[index]}).front());
    return types;
}

std::size_t UserProgram::sizeOfStruct(const std::string& name) const {
    std::uint32_t size = 0;
    const std::vector<std::uint8_t> slot =
        probe(fmt::format("*(__global uint*)clgauge_slot = sizeof({});\n", name), sizeof size);
    if (!slot.empty())
        std::memcpy(&size, slot.data(), sizeof size);
    return size;
}

void UserProgram::resolveTypedefs(std::vector<BuiltKernel>& kernels) const {
    std::map<std::string, std::vector<KernelParameter*>> waiting;
    for (BuiltKernel& kernel : kernels) {
        for (KernelParameter& parameter : kernel.parameters) {
            const std::string name = pointeeOf(parameter);
            if (const auto type = parseElementType(name))
                parameter.type = toString(*type);
            else if (parameter.kind != ParameterKind::Opaque && name != "void")
                waiting[name].push_back(&parameter);
        }
    }
    std::vector<std::string> names;
    for (const auto& entry : waiting) {
        if (!entry.first.starts_with("struct "))
            names.push_back(entry.first);
    }
    const std::vector<std::string> types = names.empty() ? names : typesBehind(names);
    auto next = types.begin();
    for (const auto& [name, parameters] : waiting) {
        const std::string type = name.starts_with("struct ") ? "" : *next++;
        const std::size_t structBytes = type.empty() ? sizeOfStruct(name) : 0;
        for (KernelParameter* parameter : parameters) {
            parameter->type = type;
            parameter->structBytes = structBytes;
        }
    }
}

std::vector<BuiltKernel> UserProgram::describe(const std::vector<std::string>& names) const {
    std::vector<BuiltKernel> kernels;
    for (const std::string& name : names) {
        const cl::Kernel kernel(program_, name);
        kernels.push_back({kernel.limits(), kernel.parameterCount()});
        if (tellsParameters(bench_))
            kernels.back().parameters = kernel.parameters();
        for (KernelParameter& parameter : kernels.back().parameters)
            parameter.name = withOwnNames(parameter.name);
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
