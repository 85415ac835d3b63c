#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace clgauge {

/// Whether a device performs as it should. The gravest first.
enum class Health { Faulty, Slow, Unknown, Healthy };

/// The sentence that a run opens with.
struct DeviceVerdict {
    std::string device;
    Health standing = Health::Unknown;
    std::string message;
    std::vector<std::string> evidence; ///< A line for each thing that was weighed.

    bool operator==(const DeviceVerdict&) const = default;
};

/// What a device reached before. A run holds it, so that its verdict is the same wherever it is opened.
struct EarlierFigure {
    std::string device;
    std::string benchmark;
    double value = 0; ///< In the benchmark's unit.
    std::size_t runs = 0;

    bool operator==(const EarlierFigure&) const = default;
};

/// A figure of the last run that measured the same thing on the device.
struct PreviousFigure {
    std::string device;
    std::string benchmark;
    std::string started;  ///< Of that run.
    double value = 0;     ///< In the benchmark's unit.
    bool differs = false; ///< By more than noise, as a comparison of the two runs judges it.

    bool operator==(const PreviousFigure&) const = default;
};

/// A 32-bit word that did not keep what was written.
struct BadWord {
    std::uint64_t address = 0; ///< In bytes from the start of what was checked. OpenCL tells no physical one.
    std::uint32_t written = 0;
    std::uint32_t read = 0;

    bool operator==(const BadWord&) const = default;
};

/// Why a check of a device's memory took no more of it.
enum class MemoryBound {
    Free,   ///< What the driver says is free, less a reserve.
    Stated, ///< The device's size, less a reserve: nothing tells how much is free.
    Host,   ///< What the host can spare.
    Refusal ///< The driver gave no more.
};

/// Sizes are in bytes.
struct MemoryCheck {
    std::uint64_t allocated = 0; ///< Held all at once, and written.
    std::uint64_t checked = 0;   ///< After a refusal some is given back first.
    MemoryBound bound = MemoryBound::Stated;
    std::uint64_t badWords = 0;    ///< At least so many.
    std::vector<BadWord> examples; ///< By rising address.

    bool operator==(const MemoryCheck&) const = default;
};

} // namespace clgauge
