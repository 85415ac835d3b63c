#pragma once

#include "model/plan.h"

#include <cstdint>
#include <string>
#include <vector>

// The part of the protocol (messages.h) that concerns a user's kernel. The worker may be on another machine,
// so it is told everything and opens none of the user's files.
namespace clgauge {

/// From `line` of an ExpandedSource on, the lines are those of `file` from `fileLine` on.
struct SourceSpan {
    std::size_t line = 1;
    std::string file;
    std::size_t fileLine = 1;
};

/// A source with its headers pasted in.
struct ExpandedSource {
    std::string text;
    std::vector<SourceSpan> spans;
};

/// One buffer after a launch, as the digests of its blocks.
struct OutputBuffer {
    std::string name;
    std::string type;
    std::vector<std::uint64_t> blocks;
};

/// Every buffer that the kernel may write.
using KernelOutput = std::vector<OutputBuffer>;

namespace protocol {

/// Done::problem where a task needs raw files that this worker has not been sent.
inline constexpr std::string_view dataMissing = "The worker lacks the kernel's raw files.";
/// Done::problem where one local size has cost the worker, and others are left.
inline constexpr std::string_view sizesLeft = "The worker was lost before every local size had been tried.";

struct KernelTask {
    enum class Action {
        Build,    ///< Answered with KernelBuilt.
        Store,    ///< Keeps a piece of a raw file for later tasks.
        Measure,  ///< Answered with Measuring (a headline unless one size is in hand), Measured and Output*.
        Simulate, ///< One launch, in a worker whose driver is Oclgrind.
    };

    Action action = Action::Build;
    KernelSetup setup;
    ExpandedSource source;
    std::vector<KernelParameter> parameters; ///< For a driver that cannot tell them.

    std::size_t combination = 0;
    QueueMode queue;
    LocalSizeRequest localSize;
    std::vector<LocalSize> skip; ///< Sizes that earlier workers have dealt with.
    std::vector<LocalSize> only; ///< Where not empty, no other size is tried.
    bool sendOutput = false;     ///< Even where every launch gives the same.
    std::vector<std::uint64_t> knownBlocks;

    std::string file; ///< As dataFileOf() gives it.
    std::size_t offset = 0;
    std::vector<std::uint8_t> piece;
};

struct KernelBuilt {
    KernelBuild build;
};

struct OutputBlock {
    std::uint64_t digest = 0;
    std::vector<std::uint8_t> bytes;
};

/// Follows its blocks. Result::answer counts these messages of one task, from 1.
struct OutputListed {
    KernelOutput output;
};

} // namespace protocol
} // namespace clgauge
