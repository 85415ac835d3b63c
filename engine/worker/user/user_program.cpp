#include "worker/user/user_program.h"

#include "kernel/building/build_log.h"
#include "kernel/building/type_probe.h"
#include "kernel/code/source_text.h"
#include "kernel/setup/argument_text.h"
#include "text/strings.h"
#include "worker/user/header_folder.h"
#include "worker/user/register_counts.h"

#include <fmt/core.h>

#include <optional>

namespace clgauge {
namespace {

constexpr const char* parameterOption = " -cl-kernel-arg-info";

// Asked to keep the parameters' names, NVIDIA's compiler writes PTX that its own assembler cannot parse, if
// any kernel has no parameter. The user's program builds that source, so clgauge must, without the names.
cl::Program buildWithFewerOptionsIfNeeded(Bench& bench, const std::string& text, const std::string& options) {
    try {
        return bench.build(text, options);
    } catch (const cl::BuildError& error) {
        std::string fewer = ' ' + options;
        const std::size_t at = fewer.rfind(parameterOption);
        if (at == std::string::npos || error.log().find("Parsing error near '}'") == std::string::npos)
            throw;
        return bench.build(text, fewer.erase(at, std::string_view(parameterOption).size()));
    }
}

bool tellsParameters(const Bench& bench) {
    return cl::api.clGetKernelArgInfo && bench.device().version() >= OpenClVersion{1, 2};
}

// Even an empty one, or a driver would find a header in the working folder that no other machine gets.
bool needsFolder(const SourceFiles& source) {
    return !source.headers.empty() || source.computedIncludes;
}

} // namespace

UserProgram::UserProgram(Bench& bench, const protocol::KernelTask& task)
    : bench_(bench), source_{withMacros(task), task.source.headers, task.source.computedIncludes},
      options_(trimmed(task.setup.options + (tellsParameters(bench) ? parameterOption : "") +
                       (needsFolder(source_) ? " -I ." : ""))),
      program_(build(source_)) {}

cl::Program UserProgram::build(const SourceFiles& source) const {
    std::optional<HeaderFolder> folder;
    if (needsFolder(source_))
        folder.emplace(source);
    try {
        return buildWithFewerOptionsIfNeeded(bench_, source.text, options_);
    } catch (const cl::BuildError& error) {
        throw cl::BuildError(error.code(), uniformLog(error.log(), source_), error.call());
    }
}

std::string UserProgram::log() const {
    return uniformLog(program_.log(), source_);
}

std::vector<std::uint8_t> UserProgram::probe(const SourceFiles& source, std::size_t bytes) const {
    try {
        const cl::Program program = build(source);
        const cl::Kernel kernel(program, typeProbeKernel);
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

std::vector<BuiltKernel> UserProgram::describe(const std::vector<std::string>& names) const {
    std::vector<BuiltKernel> kernels;
    for (const std::string& name : names) {
        const cl::Kernel kernel(program_, name);
        kernels.push_back({kernel.limits(), kernel.parameterCount()});
        addRegisterCounts(bench_, program_, kernel, kernels.back().limits);
        if (tellsParameters(bench_))
            kernels.back().parameters = kernel.parameters();
        for (KernelParameter& parameter : kernels.back().parameters)
            parameter.name = withOwnNames(parameter.name);
    }
    resolveParameterTypes(kernels, source_,
                          [&](const SourceFiles& source, std::size_t bytes) { return probe(source, bytes); });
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
