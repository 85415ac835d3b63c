#pragma once

#include "model/plan.h"

#include <chrono>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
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

/// The sum of what a launch wrote to one buffer.
struct OutputTotal {
    std::size_t count = 0;     ///< Of the numbers that it wrote.
    std::size_t nonFinite = 0; ///< Those of them that no sum includes.
    double sum = 0;
    double growth = 0; ///< The sum less what was there before, for a kernel that adds to its output.
    double scale = 0;  ///< The sum of their magnitudes.
    /// For integers, in place of the last three. They wrap around as the type does.
    std::uint64_t wholeSum = 0;
    std::uint64_t wholeGrowth = 0;
};

/// One buffer after a launch, as the digests of its blocks.
struct OutputBuffer {
    std::string name;
    std::string type;
    std::vector<std::uint64_t> blocks;
    OutputCheck check = OutputCheck::Elements; ///< Its blocks are sorted for Sorted, and left out for Sum.
    OutputTotal total;
    std::vector<std::size_t> shape; ///< In elements, the outermost first. Only for Action::Read.
};

/// Every buffer that the kernel may write.
using KernelOutput = std::vector<OutputBuffer>;

namespace protocol {

/// Which of the programs that a worker keeps.
struct ProgramKey {
    bool old = false; ///< Of KernelPlan::against.
    std::size_t combination = 0;

    auto operator<=>(const ProgramKey&) const = default;
};

struct Finalist {
    ProgramKey program;
    LocalSizeRequest localSize; ///< The size, and the choice that led to it.
};

struct KernelTask {
    enum class Action {
        Build,     ///< Answered with KernelBuilt.
        Store,     ///< Keeps a piece of a data file for later tasks.
        Measure,   ///< Answered with Measuring (a headline unless one size is in hand), Measured and Output*.
        Simulate,  ///< One launch, in a worker whose driver is Oclgrind.
        Read,      ///< One launch. Answered with Output* for what it gave, and again for what it should give.
        Reference, ///< Only launches the reference kernel, to see that it works.
        Prepare,   ///< Builds and keeps the program, and times nothing. Answered with KernelKept.
        Screen,    ///< As Measure, with only enough launches to tell the promising from the hopeless.
        Final,     ///< Times the finalists in turns, all of them prepared. Answered as Measure is.
    };

    Action action = Action::Build;
    KernelSetup setup;
    SourceFiles source;
    SourceFiles referenceSource;             ///< Where the reference kernel has a file of its own.
    std::vector<KernelParameter> parameters; ///< For a driver that cannot tell them.

    std::size_t combination = 0;
    bool old = false; ///< As in ProgramKey.
    QueueMode queue;
    LocalSizeRequest localSize;
    std::vector<LocalSize> skip; ///< Sizes that earlier workers have dealt with.
    std::vector<LocalSize> only; ///< Where not empty, no other size is tried.
    bool sendOutput = false;     ///< Even where every launch gives the same.
    std::vector<std::uint64_t> knownBlocks;

    std::optional<double> timeToBeat; ///< The best that a search has seen, in microseconds.
    std::vector<Finalist> finalists;
    std::optional<double> limit;                       ///< As in OldKernel.
    std::optional<std::chrono::milliseconds> patience; ///< For this task, where the search has a budget.

    std::string file; ///< As dataFileOf() gives it.
    DataLayout layout;
    std::size_t offset = 0;
    std::vector<std::uint8_t> piece;
};

struct KernelBuilt {
    KernelBuild build;
};

struct KernelKept {
    std::size_t workers = 1; ///< How many workers like this one the cores and the device's memory allow.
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
