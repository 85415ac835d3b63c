#include "kernel/outputs/output_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clgauge {
namespace {

std::uint64_t bitsOfLane(const ElementType& type, const std::uint8_t* lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, lane, type.laneBytes);
    return bits;
}

std::uint64_t maskOfLane(const ElementType& type) {
    return ~std::uint64_t{0} >> (64 - 8 * type.laneBytes);
}

// Keys rise with the numbers. All NaNs share the highest.
std::uint64_t sortKeyOf(const ElementType& type, const std::uint8_t* lane) {
    const std::uint64_t bits = bitsOfLane(type, lane);
    const std::uint64_t sign = maskOfLane(type) / 2 + 1;
    if (type.kind != ElementType::Kind::Real)
        return type.kind == ElementType::Kind::Signed ? bits ^ sign : bits;
    if (std::isnan(loadLane(type, lane)))
        return maskOfLane(type);
    return bits > sign ? ~bits & maskOfLane(type) : bits | sign;
}

} // namespace

OutputCheck checkFor(const KernelSetup& setup, std::string_view output) {
    for (std::string name(output);; name.erase(name.find_last_of(".["))) {
        if (const auto found = setup.checks.find(name); found != setup.checks.end())
            return found->second;
        if (name.find_first_of(".[") == std::string::npos)
            return OutputCheck::Elements;
    }
}

OutputTotal totalOf(const ElementType& type, std::span<const std::uint8_t> before,
                    std::span<const std::uint8_t> after) {
    const std::size_t width = type.laneBytes;
    const bool whole = after.size() < before.size();
    const std::uint8_t* old = before.data();
    const std::uint8_t* fresh = after.data();
    std::size_t end = whole ? after.size() : 0;
    std::size_t changed = whole ? after.size() : 0;
    for (std::size_t at = 0, size = whole ? 0 : before.size(); at + width <= size; at += width) {
        if (std::memcmp(old + at, fresh + at, width) != 0) {
            end = at + width;
            changed += width;
        }
    }
    // Where the start of a buffer is filled, a number that happens to equal the old one was written too.
    const bool dense = 3 * changed > 2 * end;
    OutputTotal total;
    for (std::size_t at = 0; at + width <= end; at += width) {
        const bool padding = type.lanes == 3 && at / width % 4 == 3;
        if (padding || (!dense && std::memcmp(old + at, fresh + at, width) == 0))
            continue;
        ++total.count;
        if (type.kind != ElementType::Kind::Real) {
            total.wholeSum += bitsOfLane(type, fresh + at);
            total.wholeGrowth += bitsOfLane(type, fresh + at) - bitsOfLane(type, old + at);
            continue;
        }
        // Far enough below the largest double that no sum overflows.
        constexpr double largest = 1e290;
        const double now = loadLane(type, fresh + at);
        const double then = loadLane(type, old + at);
        if (!(std::abs(now) < largest)) {
            ++total.nonFinite;
            continue;
        }
        total.sum += now;
        total.growth += now - (std::abs(then) < largest ? then : 0);
        total.scale += std::abs(now);
    }
    total.wholeSum &= maskOfLane(type);
    total.wholeGrowth &= maskOfLane(type);
    return total;
}

bool totalsAgree(const ElementType& type, const OutputTotal& one, const OutputTotal& other,
                 double tolerance) {
    // A launch that only moves numbers about grows by nothing, whichever it moves.
    if (type.kind != ElementType::Kind::Real)
        return one.wholeSum == other.wholeSum ||
               (one.wholeGrowth == other.wholeGrowth && one.wholeGrowth != 0);
    // Many small parts have a large scale where they cancel, and a lone total may have none.
    const double room =
        tolerance * (std::min(one.scale, other.scale) + 0.01 * std::max(one.scale, other.scale));
    return (one.nonFinite > 0) == (other.nonFinite > 0) &&
           (std::abs(one.sum - other.sum) <= room ||
            (std::abs(one.growth - other.growth) <= room && std::abs(one.growth) > 10 * room));
}

std::string formatTotal(const ElementType& type, const OutputTotal& total) {
    if (type.kind == ElementType::Kind::Real)
        return total.nonFinite > 0 ? "no finite number" : fmt::format("{:.9g}", total.sum);
    return formatLane(type, reinterpret_cast<const std::uint8_t*>(&total.wholeSum));
}

std::vector<std::uint8_t> sortedElements(const ElementType& type, std::span<const std::uint8_t> buffer) {
    const std::size_t count = buffer.size() / type.bytes();
    const auto keyOf = [&](std::size_t element, std::size_t lane) {
        return sortKeyOf(type, buffer.data() + element * type.bytes() + lane * type.laneBytes);
    };
    struct Entry {
        std::uint64_t key;
        std::size_t element;
    };
    std::vector<Entry> order(count);
    for (std::size_t element = 0; element < count; ++element)
        order[element] = {keyOf(element, 0), element};
    std::sort(order.data(), order.data() + count, [&](const Entry& a, const Entry& b) {
        for (std::size_t lane = 1; a.key == b.key && lane < type.lanes; ++lane) {
            if (keyOf(a.element, lane) != keyOf(b.element, lane))
                return keyOf(a.element, lane) < keyOf(b.element, lane);
        }
        return a.key < b.key;
    });
    std::vector<std::uint8_t> sorted(count * type.bytes());
    for (std::size_t place = 0; place < count; ++place)
        std::memcpy(&sorted[place * type.bytes()], &buffer[order[place].element * type.bytes()],
                    type.bytes());
    return sorted;
}

} // namespace clgauge
