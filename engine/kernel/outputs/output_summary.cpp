#include "kernel/outputs/output_summary.h"

#include "text/digest.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clgauge {
namespace {

// Adds up changed lanes, each with a weight of its own, so that two which change places show too.
class ChangedLanes {
public:
    explicit ChangedLanes(const ElementType& type) : type_(type) {}

    void add(std::size_t index, const std::uint8_t* before, const std::uint8_t* after) {
        const std::uint64_t salt = scrambled(index + 1);
        if (type_.kind != ElementType::Kind::Real) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, after, type_.laneBytes);
            digest_ += scrambled(bits ^ salt);
            return;
        }
        // A lane that rounding leaves as it was in one run, and moves a little in another, adds next to
        // nothing.
        const double now = countable(loadLane(type_, after));
        const double then = countable(loadLane(type_, before));
        const double weight = static_cast<double>(salt >> 40U) * 0x1p-24 - 0.375;
        sum_.sum += weight * (now - then) + 0.375 * (std::abs(now) - std::abs(then));
        // With a little of what was there, since subtracting it rounds too.
        sum_.scale += std::abs(now) + 1e-3 * std::abs(then);
    }

    OutputSum total() const {
        // A double holds 53 bits exactly.
        return type_.kind == ElementType::Kind::Real ? sum_
                                                     : OutputSum{.sum = static_cast<double>(digest_ >> 11U)};
    }

private:
    // Markers such as FLT_MAX or a NaN would drown all other lanes, so they count as an ordinary number.
    static double countable(double number) { return std::abs(number) < 1e30 ? number : -3; }

    ElementType type_;
    OutputSum sum_;
    std::uint64_t digest_ = 0;
};

} // namespace

OutputSummary summaryOfOutput(const ElementType& type, std::span<const std::uint8_t> before,
                              std::span<const std::uint8_t> after) {
    const std::size_t elements = std::min(before.size(), after.size()) / type.bytes();
    ChangedLanes lanes(type);
    std::size_t written = 0;
    for (std::size_t element = 0; element < elements; ++element) {
        bool changed = false;
        for (std::size_t lane = 0; lane < type.lanes; ++lane) {
            const std::size_t index = element * type.storedLanes() + lane;
            const std::uint8_t* old = before.data() + index * type.laneBytes;
            const std::uint8_t* fresh = after.data() + index * type.laneBytes;
            if (std::memcmp(old, fresh, type.laneBytes) != 0) {
                lanes.add(index, old, fresh);
                changed = true;
            }
        }
        written += changed ? 1 : 0;
    }
    return {written == 0 ? 0 : static_cast<double>(written) / static_cast<double>(elements), lanes.total()};
}

} // namespace clgauge
