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

bool SizeOutput::idle() const {
    return std::ranges::none_of(outputs, [](const auto& output) { return output.second.written > 0; });
}

void OutputWatch::afterLaunch(const Buffers& buffers, const LocalSize& size) {
    tally_.reset();
    for (const ArgumentBuffer* buffer : buffers)
        buffer->addFingerprint(tally_);
    const std::uint32_t fingerprint = tally_.total();
    SizeOutput& own = sizes_[{program_, size}];
    if (const auto known = seen_.find(fingerprint); known != seen_.end()) {
        if (own.answer == 0)
            own = known->second;
        if (known->second.answer == own.answer)
            return;
    }

    for (const ArgumentBuffer* buffer : buffers)
        buffer->checkGuards();
    if (!own.variation.empty())
        return;
    KernelOutput output;
    Answers::Blocks blocks;
    for (const ArgumentBuffer* buffer : buffers) {
        const BoundArgument& argument = buffer->argument();
        const std::vector<std::uint8_t> bytes = buffer->read();
        output.push_back({argument.parameter.name, toString(argument.type), answers_.cut(bytes, blocks)});
        if (own.answer == 0)
            own.outputs[argument.parameter.name] =
                summaryOfOutput(argument.type, buffer->readInitial(), bytes);
    }
    if (own.answer == 0)
        own.answer = answers_.numberOf(output, std::move(blocks));
    else
        own.variation = answers_.difference(output, own.answer, blocks);
    if (own.variation.empty())
        seen_[fingerprint] = own;
}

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
    : bench_(bench), rules_(prepared.rules), offset_(prepared.offset), pad_(prepared.pad), watch_(watch),
      kernel_(prepared.program.program(), rules_.limits().kernel.name) {
    const std::vector<BoundArgument>& arguments = rules_.arguments().list;
    std::vector<cl_mem> memories(arguments.size());
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        const BoundArgument& argument = arguments[position];
        if (!argument.ownsMemory())
            continue;
        const ArgumentBuffer& buffer = *buffers_.emplace_back(shelf.take<ArgumentBuffer>(
            argument, bench, argument, position, prepared.files, watch ? Guards::Around : Guards::None));
        memories[position] = buffer.get();
        if (buffer.writable())
            writable_.push_back(&buffer);
    }
    for (cl_uint position = 0; position < arguments.size(); ++position)
        pass(position, memories[arguments[position].sameAs.value_or(position)], prepared.files);
}

void UserWorkload::pass(cl_uint position, cl_mem memory, const KernelData& files) {
    const BoundArgument& argument = rules_.arguments().list[position];
    const auto set = [&](std::size_t size, const void* value) {
        cl::api.clSetKernelArg.check(kernel_.get(), position, size, value);
    };
    try {
        if (argument.isBuffer() || argument.image) {
            set(sizeof(cl_mem), &memory);
        } else if (argument.parameter.kind == ParameterKind::Sampler) {
            cl_sampler sampler = samplers_.emplace_back(makeSampler(bench_, argument.sampler)).get();
            set(sizeof(cl_sampler), &sampler);
        } else if (argument.parameter.kind == ParameterKind::Value) {
            std::vector<std::uint8_t> value(bytesOfArgument(argument, files));
            fillArgument(value, argument, position, files);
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
