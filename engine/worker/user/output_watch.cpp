#include "worker/user/output_watch.h"

#include <algorithm>

namespace clgauge {

bool SizeOutput::idle() const {
    return std::ranges::none_of(outputs, [](const auto& output) { return output.second.written > 0; });
}

void OutputWatch::afterLaunch(const Buffers& buffers, const LocalSize& size) {
    tally_.reset();
    for (const ArgumentBuffer* buffer : buffers)
        buffer->addFingerprint(tally_);
    const std::uint32_t fingerprint = tally_.total();
    SizeOutput& own = sizes_[size];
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

} // namespace clgauge
