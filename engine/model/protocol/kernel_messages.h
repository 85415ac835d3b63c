#pragma once

#include "model/plan.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// The part of the protocol (messages.h) that concerns a user's kernel. The worker may be on another machine,
// so it is told everything and opens none of the user's files.
namespace clgauge {

/// A source and its headers, each starting with a #line that gives it the user's name for it.
struct SourceFiles {
    std::string text;
    std::map<std::string, std::string> headers; ///< By the name that includes them.
    bool computedIncludes = false;              ///< A macro names a header, so one may still be missing.
};

/// How the bytes of a data file are to be read.
struct DataLayout {
    enum class Form {
        Raw,     ///< As whichever type takes them.
        Typed,   ///< From a .npy file: only as numbers of their own size and kind.
        Numbers, ///< From text: as any type that holds them.
    };

    Form form = Form::Raw;
    std::string lane;          ///< The scalar type, unless they are raw.
    std::size_t rowLength = 0; ///< Zero where they do not come in rows.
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

struct KernelTask {
    enum class Action {
        Build,    ///< Answered with KernelBuilt.
        Store,    ///< Keeps a piece of a data file for later tasks.
        Measure,  ///< Answered with Measuring (a headline unless one size is in hand), Measured and Output*.
        Simulate, ///< One launch, in a worker whose driver is Oclgrind.
    };

    Action action = Action::Build;
    KernelSetup setup;
    SourceFiles source;
    std::vector<KernelParameter> parameters; ///< For a driver that cannot tell them.

    std::size_t combination = 0;
    QueueMode queue;
    LocalSizeRequest localSize;
    std::vector<LocalSize> skip; ///< Sizes that earlier workers have dealt with.
    std::vector<LocalSize> only; ///< Where not empty, no other size is tried.
    bool sendOutput = false;     ///< Even where every launch gives the same.
    std::vector<std::uint64_t> knownBlocks;

    std::string file; ///< As dataFileOf() gives it.
    DataLayout layout;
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
