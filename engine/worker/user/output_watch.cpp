#include "worker/user/output_watch.h"

#include "kernel/arguments/output_parts.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/outputs/output_checks.h"
#include "text/lists.h"
#include "worker/user/reference_outputs.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string keyOfArguments(const BoundArguments& arguments) {
    std::string key;
    for (const BoundArgument& argument : arguments.list) {
        if (argument.parameter.kind != ParameterKind::Local)
            key += argument.parameter.name + ' ' +
                   (argument.ownsMemory() ? contentsKeyOf(argument) : argument.text) +
                   std::string(argument.value.begin(), argument.value.end()) + '\n';
    }
    return key;
}

} // namespace

bool SizeOutput::idle() const {
    return std::ranges::none_of(outputs, [](const auto& output) { return output.second.written > 0; });
}

OutputWatch::OutputWatch(Bench& bench, const KernelSetup& setup)
    : bench_(bench), setup_{.tolerance = setup.tolerance, .checks = setup.checks}, tally_(bench),
      answers_(setup.tolerance) {}

void OutputWatch::expect(const protocol::KernelTask& task, const PreparedKernel& kernel) {
    const std::optional<WrittenSize> suggested = kernel.rules.suggestedSize();
    const LocalSizeChoice choice = task.localSize.choice;
    if (suggested && suggested->clue == SizeClue::Stride &&
        (choice == LocalSizeChoice::Auto || choice == LocalSizeChoice::Sweep))
        strideSizes_[program_] = suggested->size;
    if (task.setup.expected.empty() && !task.setup.reference)
        return;
    std::weak_ptr<const Reference>& known = references_[keyOfArguments(kernel.rules.arguments())];
    if (known.expired()) {
        const auto reference = std::make_shared<Reference>(setup_.tolerance);
        KernelOutput listed;
        Answers::Blocks blocks;
        for (ReferenceOutput& output : referenceOutputsOf(bench_, task, kernel)) {
            const std::vector<OutputPart> before = outputPartsOf(*output.argument, std::move(output.before));
            const std::vector<OutputPart> after = outputPartsOf(*output.argument, std::move(output.after));
            for (std::size_t index = 0; index < after.size(); ++index) {
                const auto& [name, type, bytes] = after[index];
                if (const OutputCheck check = checkFor(setup_, name); check != OutputCheck::Ignore) {
                    listed.push_back(
                        reference->answers.listed(name, type, check, before[index].bytes, bytes, blocks));
                    reference->origins[name] = output.origin;
                }
            }
        }
        reference->answers.numberOf(listed, std::move(blocks));
        known = latest_ = reference;
        // What was right for other arguments need not be for these.
        seen_.clear();
    }
    referenceOfProgram_[program_] = latest_ = known.lock();
}

void OutputWatch::forgetLaunches() {
    sizes_.clear();
    strideSizes_.clear();
    referenceOfProgram_.clear();
}

void OutputWatch::holdAgainstReference(const Reference& reference, const std::string& name,
                                       const ElementType& type, std::span<const std::uint8_t> before,
                                       std::span<const std::uint8_t> after) const {
    const Answers& right = reference.answers;
    Answers::Blocks blocks;
    const OutputBuffer own = right.listed(name, type, checkFor(setup_, name), before, after, blocks);
    const std::string difference = right.difference({own}, 1, blocks);
    if (difference.empty())
        return;
    std::string hint;
    const OutputBuffer& other = *std::ranges::find(right.all().front(), name, &OutputBuffer::name);
    if (own.check == OutputCheck::Elements && own.total.count == 0)
        hint = fmt::format(" The launch did not change {}.", name);
    else if (own.check == OutputCheck::Elements && own.total.count != other.total.count &&
             totalsAgree(type, own.total, other.total, setup_.tolerance))
        hint = fmt::format(" The sums agree, so if these are partial sums, give --check {}=sum.", name);
    else if (own.check == OutputCheck::Elements && own.total.count < other.total.count)
        hint = fmt::format(" The launch left more of {} as it was.", name);
    throw WrongOutput(
        fmt::format("{}{}: {}.{}", outputDiffers, reference.origins.at(name), difference, hint));
}

SizeOutput OutputWatch::readBack(const Buffers& buffers, KernelOutput& output,
                                 Answers::Blocks& blocks) const {
    const auto reference = referenceOfProgram_.find(program_);
    SizeOutput found;
    for (const ArgumentBuffer* buffer : buffers) {
        const std::vector<OutputPart> before = outputPartsOf(buffer->argument(), buffer->readInitial());
        const std::vector<OutputPart> after = outputPartsOf(buffer->argument(), buffer->read());
        for (std::size_t index = 0; index < after.size(); ++index) {
            const auto& [name, type, bytes] = after[index];
            const OutputCheck check = checkFor(setup_, name);
            // Two outputs within the tolerance of a reference need not be within that of each other.
            if (reference != referenceOfProgram_.end() && reference->second->origins.contains(name)) {
                holdAgainstReference(*reference->second, name, type, before[index].bytes, bytes);
                found.verified.push_back(name);
            } else if (check != OutputCheck::Ignore) {
                output.push_back(answers_.listed(name, type, check, before[index].bytes, bytes, blocks));
            }
            const double share =
                (found.outputs[name] = summaryOfOutput(type, before[index].bytes, bytes)).written;
            found.writtenBytes += share * static_cast<double>(bytes.size());
            found.changedOutputBytes += share > 0 ? static_cast<double>(bytes.size()) : 0;
        }
    }
    return found;
}

// Under a fixed stride, more groups reach further, perhaps past any guard. Sampling such a size could spoil
// the right one's figure.
void OutputWatch::refuseIfOffStride(const LocalSize& size) const {
    const auto suits = strideSizes_.find(program_);
    const auto right = suits == strideSizes_.end() ? sizes_.end() : sizes_.find({program_, suits->second});
    const SizeOutput& own = at(size);
    if (right != sizes_.end() && right->second.answer > 0 && right->second.answer != own.answer &&
        own.writtenBytes <= 1.1 * right->second.writtenBytes)
        throw Unsupported(fmt::format("It gives another output than {}, which suits the kernel's stride.",
                                      toString(suits->second)));
}

void OutputWatch::afterLaunch(const Buffers& buffers, const LocalSize& size) {
    SizeOutput& own = sizes_[{program_, size}];
    // An output that is ignored may change with every launch, and would be read back each time.
    Buffers watched = buffers;
    std::erase_if(watched, [&](const ArgumentBuffer* buffer) {
        return checkFor(setup_, buffer->argument().parameter.name) == OutputCheck::Ignore &&
               !buffer->argument().ofStructs;
    });
    tally_.reset();
    for (const ArgumentBuffer* buffer : watched)
        buffer->addFingerprint(tally_);
    const std::uint32_t fingerprint = tally_.total();
    if (const auto known = seen_.find(fingerprint); known != seen_.end()) {
        if (own.answer == 0 && watched.size() == buffers.size())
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
    SizeOutput found = readBack(buffers, output, blocks);
    if (own.answer == 0) {
        own = std::move(found);
        own.answer = answers_.numberOf(output, std::move(blocks));
        refuseIfOffStride(size);
    } else {
        own.variation = answers_.difference(output, own.answer, blocks);
    }
    if (own.variation.empty())
        seen_[fingerprint] = own;
}

void OutputWatch::describe(Result& result, const PreparedKernel& kernel) const {
    const SizeOutput& output = at(result.localSize);
    result.answer = output.answer;
    result.verified = output.verified;
    result.leastBytes = output.writtenBytes - output.changedOutputBytes;
    for (const BoundArgument& argument : kernel.rules.arguments().list) {
        if (argument.ownsMemory())
            result.leastBytes += static_cast<double>(bytesOfArgument(argument, kernel.files));
    }
    for (const auto& [name, summary] : output.outputs) {
        result.written[name] = summary.written;
        result.sums[name] = summary.sum;
        if (const OutputCheck check = checkFor(setup_, name); check != OutputCheck::Elements)
            result.checks[name] = check;
    }
}

} // namespace clgauge
