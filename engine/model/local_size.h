#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Work-items of a group in each of one to three dimensions. Empty where the driver chooses.
using LocalSize = std::vector<std::size_t>;

/// How a local size is arrived at.
enum class LocalSizeChoice { Auto, Driver, Sweep, Fixed };

struct LocalSizeRequest {
    LocalSizeChoice choice = LocalSizeChoice::Auto;
    LocalSize size; ///< Only for LocalSizeChoice::Fixed.

    bool operator==(const LocalSizeRequest&) const = default;
};

/// What clGetKernelWorkGroupInfo says of one built kernel. Zero stands for no usable answer.
struct KernelLimits {
    std::string name;
    std::size_t maxGroupSize = 0;
    std::size_t preferredMultiple = 0;
    LocalSize requiredSize;       ///< From reqd_work_group_size; empty without it.
    std::uint64_t localBytes = 0; ///< In a result of a user's kernel, with its __local arguments.
    std::uint64_t privateBytes = 0;
    /// Of a user's kernel, for each work-item, where the driver tells them.
    std::optional<std::uint64_t> registers;
    std::optional<std::uint64_t> spillBytes;

    bool operator==(const KernelLimits&) const = default;
};

/// The product of the extents; 1 for an empty size.
std::size_t itemsIn(const LocalSize& size);

/// "64" or "16x16"; "driver" for an empty size.
std::string toString(const LocalSize& size);

/// "auto", "driver", "sweep", or the size.
std::string toString(const LocalSizeRequest& request);

/// Throws InputError.
LocalSizeRequest parseLocalSizeRequest(std::string_view text);

} // namespace clgauge
