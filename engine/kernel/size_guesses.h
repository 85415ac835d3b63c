#pragma once

#include "kernel/expression.h"
#include "model/kernel_setup.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Likely values for a kernel's integer parameters, and the buffer length that goes with them. They follow
/// from the parameters' names, and from the kernel comparing one with a work-item's id.
class SizeGuesses {
public:
    SizeGuesses(const KernelSetup& setup, std::vector<std::size_t> global,
                const std::vector<std::string>& integers);

    /// Whether the guess follows from another parameter's value, so that it has to be made last.
    bool dependent(std::string_view name) const;

    /// `known` holds the values that are settled so far.
    double valueOf(std::string_view name, const Quantities& known) const;
    double bufferLength(const Quantities& known) const;

    enum class Role { Fixed, Channels, Stride, Width, Height, Depth, Side, Count };

private:
    struct Integer {
        std::string name;
        Role role = Role::Fixed;
        double usual = 1;
        std::optional<std::size_t> axis; ///< Whose id the kernel compares it with.
    };

    const Integer& integer(std::string_view name) const;
    bool has(Role role) const;
    bool anyBounded() const;
    double extent(std::size_t axis) const;
    double largest(Role role, const Quantities& known, double otherwise) const;
    double inOneDimension(const Integer& parameter) const;

    std::vector<std::size_t> global_;
    std::vector<Integer> integers_;
};

/// Whether the name has one of these words, as "numRows" and "num_rows" have "rows".
bool nameHasWord(std::string_view name, std::string_view words);

} // namespace clgauge
