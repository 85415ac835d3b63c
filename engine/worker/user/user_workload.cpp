#include "worker/user/user_workload.h"

#include "kernel/arguments/argument_matching.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/setup/extents.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

BuiltKernel kernelOfTask(const UserProgram& program, const protocol::KernelTask& task) {
    if (!contains(program.program().kernelNames(), task.setup.kernel))
        throw Unsupported(fmt::format("Built like this, the source has no kernel {}.", task.setup.kernel));
    BuiltKernel kernel = program.describe({task.setup.kernel}).front();
    if (kernel.parameters.empty() && task.parameters.size() == kernel.parameterCount)
        kernel.parameters = task.parameters;
    return kernel;
}

void checkRoomFor(const BoundArgument& argument, std::size_t bytes, const DeviceFacts& device) {
    // Which bounds what the host has to hold of an output, too.
    constexpr std::uint64_t largestEver = std::uint64_t{4} << 30;
    const char* query = argument.parameter.kind == ParameterKind::Constant
                            ? "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"
                            : "CL_DEVICE_MAX_MEM_ALLOC_SIZE";
    const std::uint64_t allowed = device.number(query, largestEver);
    if (bytes > std::min(allowed, largestEver))
        throw Unsupported(fmt::format(
            "The buffer {} has {}, but {}.", argument.parameter.name, formatBytes(bytes),
            allowed < largestEver ? fmt::format("the device allows {} ({})", formatBytes(allowed), query)
                                  : "clgauge's limit is " + formatBytes(largestEver)));
}

} // namespace

PreparedKernel::PreparedKernel(Bench& bench, const protocol::KernelTask& task, const KernelData& rawFiles)
    : files(rawFiles), program(bench, task),
      rules(bench.device().properties(), task.setup, kernelOfTask(program, task), task.combination),
      pad(task.setup.pad) {
    std::ranges::copy(globalOffsetOf(task.setup, task.combination), offset.ids.begin());
    checkArguments(task.setup, rules.arguments());
    for (const BoundArgument& argument : rules.arguments().list) {
        if (!argument.ownsMemory())
            continue;
        if (argument.image)
            checkImageArgument(bench, argument);
        checkRoomFor(argument, bytesOfArgument(argument, files), bench.device());
    }
}

std::uint64_t PreparedKernel::bytes(std::size_t writableCopies) const {
    std::uint64_t total = 0;
    for (const BoundArgument& argument : rules.arguments().list) {
        // An image that is written is fetched into one more.
        const std::size_t copies =
            argument.parameter.readOnly ? 1 : writableCopies + (argument.image ? 1 : 0);
        if (argument.ownsMemory())
            total += bytesOfArgument(argument, files) * copies;
    }
    return total;
}

UserWorkload::UserWorkload(Bench& bench, const PreparedKernel& prepared, OutputWatch* watch,
                           ArgumentShelf& shelf)
    : bench_(bench), rules_(prepared.rules), files_(prepared.files), offset_(prepared.offset),
      pad_(prepared.pad), watch_(watch), kernel_(prepared.program.program(), rules_.limits().kernel.name) {
    const std::vector<BoundArgument>& arguments = rules_.arguments().list;
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        const BoundArgument& argument = arguments[position];
        if (!argument.ownsMemory())
            continue;
        const ArgumentBuffer& buffer = *buffers_.emplace_back(shelf.take<ArgumentBuffer>(
            argument, bench, argument, position, prepared.files, watch ? Guards::Around : Guards::None));
        bufferAt_[position] = &buffer;
        if (buffer.writable())
            writable_.push_back(&buffer);
    }
    for (cl_uint position = 0; position < arguments.size(); ++position)
        give(kernel_, position, position);
}

const ArgumentBuffer* UserWorkload::bufferOf(std::size_t index) const {
    const auto found = bufferAt_.find(rules_.arguments().list[index].sameAs.value_or(index));
    return found == bufferAt_.end() ? nullptr : found->second;
}

void UserWorkload::give(const cl::Kernel& kernel, cl_uint position, std::size_t index) {
    const BoundArgument& argument = rules_.arguments().list[index];
    cl_mem memory = bufferOf(index) ? bufferOf(index)->get() : nullptr;
    const auto set = [&](std::size_t size, const void* value) {
        cl::api.clSetKernelArg.check(kernel.get(), position, size, value);
    };
    try {
        if (argument.isBuffer() || argument.image) {
            set(sizeof(cl_mem), &memory);
        } else if (argument.parameter.kind == ParameterKind::Sampler) {
            cl_sampler sampler = samplers_.emplace_back(makeSampler(bench_, argument.sampler)).get();
            set(sizeof(cl_sampler), &sampler);
        } else if (argument.parameter.kind == ParameterKind::Value) {
            std::vector<std::uint8_t> value(bytesOfArgument(argument, files_));
            fillArgument(value, argument, index, files_);
            set(value.size(), value.data());
        }
    } catch (const cl::Error& error) {
        const std::string& declared = argument.parameter.declared;
        throw InputError(fmt::format("The driver does not take {} for the argument {}: {}",
                                     !declared.empty() && (argument.ofStructs || argument.image) ? declared
                                     : argument.parameter.kind == ParameterKind::Sampler
                                         ? "a sampler"
                                         : toString(argument.type) + (argument.isBuffer() ? "[]" : ""),
                                     argument.parameter.name, bench_.context().explain(error)));
    }
}

void UserWorkload::useLocalSize(const LocalSize& size) {
    size_ = size;
    cl_uint position = 0;
    for (const BoundArgument& argument : rules_.arguments().list) {
        if (argument.parameter.kind == ParameterKind::Local)
            cl::api.clSetKernelArg.check(kernel_.get(), position, rules_.localBytes(argument, size), nullptr);
        ++position;
    }
}

std::vector<Command> UserWorkload::commands() {
    return {{.launch = {.kernel = &kernel_, .global = rules_.global(), .offset = offset_, .exact = !pad_}}};
}

void UserWorkload::poison() {
    if (!watch_)
        return;
    for (const ArgumentBuffer* buffer : writable_)
        buffer->restore();
    bench_.service().finish();
}

void UserWorkload::verify() {
    if (watch_)
        watch_->afterLaunch(writable_, size_);
}

} // namespace clgauge
