#include "worker/user/output_watch.h"

namespace clgauge {

std::uint32_t OutputWatch::fingerprintOf(const Buffers& buffers) {
    tally_.reset();
    for (const ArgumentBuffer* buffer : buffers)
        buffer->addFingerprint(tally_);
    return tally_.total();
}

void OutputWatch::beforeLaunch(const Buffers& buffers) {
    if (!initial_)
        initial_ = fingerprintOf(buffers);
}

void OutputWatch::afterLaunch(const Buffers& buffers, const LocalSize& size) {
    const std::uint32_t fingerprint = fingerprintOf(buffers);
    SizeOutput& own = sizes_[size];
    if (own.answer == 0)
        own.unchanged = fingerprint == initial_;
    if (const auto known = seen_.find(fingerprint); known != seen_.end()) {
        own.answer = own.answer == 0 ? known->second : own.answer;
        if (known->second == own.answer)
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
        output.push_back(
            {argument.parameter.name, toString(argument.type), answers_.cut(buffer->read(), blocks)});
    }
    if (own.answer == 0)
        own.answer = answers_.numberOf(output, std::move(blocks));
    else
        own.variation = answers_.difference(output, own.answer, blocks);
    if (own.variation.empty())
        seen_[fingerprint] = own.answer;
}

} // namespace clgauge
