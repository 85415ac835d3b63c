#include "worker/user/reference_outputs.h"

#include "kernel/outputs/expected_outputs.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/setup_paths.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "worker/measure/trials/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace clgauge {
namespace {

std::string referenceKernelIn(const UserProgram& program, const KernelSetup& setup) {
    const std::vector<std::string> names = program.program().kernelNames();
    if (setup.kernel.empty() ? names.size() == 1 : contains(names, setup.kernel))
        return setup.kernel.empty() ? names.front() : setup.kernel;
    const std::string source = sourceNameOf(setup);
    if (names.empty())
        throw InputError(fmt::format("{} has no kernel to be the reference.", source));
    throw InputError(setup.kernel.empty()
                         ? fmt::format("{0} has the kernels {1}. Choose one, as in --reference {0}:{2}.",
                                       source, formatList(names), names.front())
                         : fmt::format("{} has no kernel {} to be the reference. It has {}.", source,
                                       setup.kernel, formatList(names)));
}

// A pointer may take the same numbers in vectors of another width, or with another sign.
bool canTake(const KernelParameter& parameter, const BoundArgument& argument) {
    const auto isPointer = [](ParameterKind kind) {
        return kind == ParameterKind::Global || kind == ParameterKind::Constant;
    };
    if (isPointer(parameter.kind) ? !argument.isBuffer() : parameter.kind != argument.parameter.kind)
        return false;
    const std::optional<ElementType> own = parseElementType(parameter.type);
    const std::optional<ElementType> other = parseElementType(argument.parameter.type);
    if (!own || !other)
        return argument.isBuffer() || parameter.structBytes == argument.parameter.structBytes;
    return (own->kind == ElementType::Kind::Real) == (other->kind == ElementType::Kind::Real) &&
           own->laneBytes == other->laneBytes &&
           (parameter.kind != ParameterKind::Value || own->lanes == other->lanes);
}

using ArgumentSources = std::vector<std::optional<std::size_t>>;

// For each of the reference's parameters, the measured kernel's argument of the same name, or else the one in
// the same place. Only local memory can do without.
ArgumentSources sourcesFor(const BuiltKernel& reference, const std::vector<BoundArgument>& arguments) {
    const std::vector<std::string> names =
        mapped(arguments, [](const BoundArgument& one) { return one.parameter.name; });
    const std::vector<std::string> ownNames = mapped(reference.parameters, &KernelParameter::name);
    ArgumentSources sources;
    for (const KernelParameter& parameter : reference.parameters) {
        const bool named = contains(names, parameter.name);
        const std::size_t index = named ? placeIn(names, parameter.name) : sources.size();
        if (index < names.size() && (named || !contains(ownNames, names[index])) &&
            canTake(parameter, arguments[index]))
            sources.emplace_back(index);
        else if (parameter.kind == ParameterKind::Local)
            sources.emplace_back();
        else if (named)
            throw InputError(
                fmt::format("The reference kernel {} takes {} as {}, but the measured kernel takes it as {}.",
                            reference.limits.name, parameter.name, parameter.declared,
                            arguments[index].parameter.declared));
        else
            throw InputError(fmt::format(
                "The reference kernel {} takes {}, which the measured kernel lacks. That one has {}.",
                reference.limits.name, parameter.name, formatList(names)));
    }
    return sources;
}

/// The reference kernel, on the memory of a workload that was made for the measured one.
class ReferenceLaunch final : public Workload {
public:
    ReferenceLaunch(Bench& bench, const protocol::KernelTask& task, const PreparedKernel& prepared,
                    UserWorkload& memory)
        : measured_(prepared.rules), memory_(memory), program_(bench, task), built_(describe(task.setup)),
          sources_(sourcesFor(built_, measured_.arguments().list)),
          kernel_(program_.program(), built_.limits.name),
          rules_(bench.device().properties(), task.setup, built_, task.combination) {}

    const std::string& name() const { return built_.limits.name; }

    LocalSize sizeFor(const LocalSizeRequest& request) const {
        const std::vector<LocalSize> sizes = rules_.sizesFor(request, true);
        // Padding is for the measured kernel, and this one need not check its ids.
        const auto divides = [&](const LocalSize& size) {
            return padded(rules_.global(), size) == rules_.global();
        };
        const LocalSize* exact = rules_.writtenFor(sizes.front()) ? nullptr : firstWhere(sizes, divides);
        const LocalSize& size = exact ? *exact : sizes.front();
        if (const std::string rule = rules_.broken(size); !rule.empty())
            throw InputError(
                fmt::format("The reference kernel {} cannot be launched. {} Give --reference-local-size or "
                            "--reference-global.",
                            name(), rule));
        return size;
    }

    /// Those of the measured kernel's outputs that this one may write too.
    std::vector<const ArgumentBuffer*> outputs() const {
        std::vector<const ArgumentBuffer*> buffers;
        for (std::size_t position = 0; position < sources_.size(); ++position) {
            const ArgumentBuffer* buffer =
                sources_[position] ? memory_.bufferOf(*sources_[position]) : nullptr;
            if (buffer && buffer->writable() && !built_.parameters[position].readOnly)
                addOnce(buffers, buffer);
        }
        return buffers;
    }

    void useLocalSize(const LocalSize& size) override {
        for (cl_uint position = 0; position < sources_.size(); ++position) {
            const std::optional<std::size_t> source = sources_[position];
            if (built_.parameters[position].kind != ParameterKind::Local) {
                memory_.give(kernel_, position, *source);
                continue;
            }
            const std::size_t own = rules_.localBytes(rules_.arguments().list[position], size);
            const bool stated = source && measured_.arguments().list[*source].given &&
                                size.size() == measured_.global().size();
            cl::api.clSetKernelArg.check(
                kernel_.get(), position,
                stated ? measured_.localBytes(measured_.arguments().list[*source], size) : own, nullptr);
        }
    }

    std::vector<Command> commands() override {
        std::vector<Command> commands = memory_.commands();
        Launch& launch = commands.front().launch;
        launch.kernel = &kernel_;
        launch.global = rules_.global();
        return commands;
    }

    Work work() const override { return {}; }
    void poison() override {}
    void verify() override {
        for (const ArgumentBuffer* buffer : outputs())
            buffer->checkGuards();
    }

private:
    BuiltKernel describe(const KernelSetup& setup) const {
        BuiltKernel built = program_.describe({referenceKernelIn(program_, setup)}).front();
        const std::vector<BoundArgument>& arguments = measured_.arguments().list;
        if (built.parameters.empty() && built.parameterCount > arguments.size())
            throw InputError(fmt::format(
                "The reference kernel {} takes more arguments than the measured one.", built.limits.name));
        // A driver that cannot tell the parameters leaves only their order.
        while (built.parameters.size() < built.parameterCount)
            built.parameters.push_back(arguments[built.parameters.size()].parameter);
        return built;
    }

    const LaunchRules& measured_;
    UserWorkload& memory_;
    UserProgram program_;
    BuiltKernel built_;
    ArgumentSources sources_;
    cl::Kernel kernel_;
    LaunchRules rules_;
};

// With the first value of each macro, so that a combination which is wrong cannot be its own reference. The
// measured one serves where those do not build, or give the parameters other types.
std::unique_ptr<ReferenceLaunch> referenceLaunchFor(Bench& bench, const protocol::KernelTask& task,
                                                    const PreparedKernel& prepared, UserWorkload& memory) {
    protocol::KernelTask own{.setup = referenceSetupOf(task.setup),
                             .source =
                                 task.referenceSource.text.empty() ? task.source : task.referenceSource};
    try {
        return std::make_unique<ReferenceLaunch>(bench, own, prepared, memory);
    } catch (const std::runtime_error&) {
        bench.context().forgetMessages();
        if (task.combination == 0)
            throw;
    }
    own.combination = task.combination;
    return std::make_unique<ReferenceLaunch>(bench, own, prepared, memory);
}

void addOutputsOfReference(std::vector<ReferenceOutput>& outputs, Bench& bench,
                           const protocol::KernelTask& task, const PreparedKernel& prepared,
                           UserWorkload& memory) {
    const std::unique_ptr<ReferenceLaunch> launch = referenceLaunchFor(bench, task, prepared, memory);
    const Queues queues(bench, QueueMode::inOrder(), Profiling::Off);
    runTrial(bench, {launch.get(), &queues, launch->sizeFor(task.setup.reference->local)});
    bool changed = false;
    for (const ArgumentBuffer* buffer : launch->outputs()) {
        ReferenceOutput output{
            &outputNamed(prepared.rules.arguments(), buffer->argument().parameter.name, "--reference"),
            "that of the reference kernel " + launch->name(), buffer->readInitial(), buffer->read()};
        changed = changed || output.before != output.after;
        if (std::ranges::count(outputs, output.argument, &ReferenceOutput::argument) == 0)
            outputs.push_back(std::move(output));
    }
    if (!changed)
        throw InputError(
            fmt::format("The reference kernel {} changed none of the measured kernel's outputs, so it "
                        "confirms nothing. Check its arguments and its global size.",
                        launch->name()));
}

} // namespace

std::vector<ReferenceOutput> referenceOutputsOf(Bench& bench, const protocol::KernelTask& task,
                                                const PreparedKernel& prepared) {
    const KernelSetup& setup = task.setup;
    std::vector<ReferenceOutput> outputs;
    if (setup.expected.empty() && !setup.reference)
        return outputs;
    const BoundArguments& arguments = prepared.rules.arguments();
    // Only so that the memory has its guards.
    OutputWatch watch(bench, setup);
    ArgumentShelf shelf;
    UserWorkload memory(bench, prepared, &watch, shelf);
    for (const auto& expected : setup.expected) {
        const BoundArgument& output = outputNamed(arguments, expected.first, "--expect");
        outputs.push_back(
            {&output, "its expected file",
             memory.bufferOf(static_cast<std::size_t>(&output - arguments.list.data()))->readInitial(),
             expectedBytes(setup, expected.first, arguments, prepared.files)});
    }
    try {
        if (setup.reference)
            addOutputsOfReference(outputs, bench, task, prepared, memory);
    } catch (const cl::BuildError& error) {
        bench.context().forgetMessages();
        throw InputError("The reference kernel cannot be used. " + buildProblem(error));
    } catch (const OutOfBounds& error) {
        bench.spoil();
        throw InputError(
            fmt::format("The reference kernel cannot be used. {} If it needs sizes of its own, give "
                        "--reference-global or --reference-local-size.",
                        error.what()));
    } catch (const cl::Error& error) {
        bench.spoil();
        throw InputError("The reference kernel failed. " + bench.context().explain(error));
    }
    return outputs;
}

} // namespace clgauge
