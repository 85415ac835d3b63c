#pragma once

#include "model/local_size.h"

#include <string>

// What says whether a user's kernel is right, and how fast it could be.
namespace clgauge {

/// How two launches' contents of one buffer are compared.
enum class OutputCheck {
    Elements, ///< One by one, floating-point numbers within the tolerance.
    Sum,      ///< By the sum of what the launch wrote.
    Sorted,   ///< One by one, in any order.
    Bytes,    ///< Exactly, whatever the type.
    Ignore,
};

/// The kernel whose outputs are taken to be right. It is given the measured kernel's arguments.
struct ReferenceKernel {
    std::string kernel;     ///< May be empty where its file has only one.
    std::string file;       ///< Empty where it is in the measured kernel's source.
    std::string source;     ///< Of that file.
    std::string global;     ///< Empty for the measured kernel's largest.
    LocalSizeRequest local; ///< Auto takes the likeliest to work.

    bool operator==(const ReferenceKernel&) const = default;
};

/// What shows the local size that a kernel is written for, the strongest first.
enum class SizeClue { Required, Stride, LocalArray, Macro };

struct WrittenSize {
    LocalSize size;
    SizeClue clue = SizeClue::Required;

    bool operator==(const WrittenSize&) const = default;
};

/// A device's figure in one of clgauge's own benchmarks, which a user's kernel is set against.
struct DevicePeak {
    std::string benchmark;
    double value = 0;    ///< In that benchmark's unit.
    std::string started; ///< Of the run that measured it, as Environment::started.

    bool operator==(const DevicePeak&) const = default;
};

} // namespace clgauge
