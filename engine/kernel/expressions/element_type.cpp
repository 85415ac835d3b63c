#include "kernel/expressions/element_type.h"

#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace clgauge {
namespace {

struct LaneType {
    std::string_view name;
    ElementType::Kind kind;
    std::size_t bytes;
};

constexpr auto laneTypes = std::to_array<LaneType>({
    {"char", ElementType::Kind::Signed, 1},
    {"uchar", ElementType::Kind::Unsigned, 1},
    {"short", ElementType::Kind::Signed, 2},
    {"ushort", ElementType::Kind::Unsigned, 2},
    {"int", ElementType::Kind::Signed, 4},
    {"uint", ElementType::Kind::Unsigned, 4},
    {"long", ElementType::Kind::Signed, 8},
    {"ulong", ElementType::Kind::Unsigned, 8},
    {"half", ElementType::Kind::Real, 2},
    {"float", ElementType::Kind::Real, 4},
    {"double", ElementType::Kind::Real, 8},
});

std::uint64_t halfBitsOf(double number) {
    constexpr double infinity = 0x7C00;
    const double size = std::abs(number);
    const int exponent = std::clamp(size > 0 ? std::ilogb(size) : -14, -14, 16);
    // The significand's leading 1 carries into the exponent's field.
    const double bits = 1024.0 * (exponent + 14) + std::nearbyint(std::ldexp(size, 10 - exponent));
    return static_cast<std::uint64_t>(std::min(bits, infinity)) | (number < 0 ? 0x8000U : 0U);
}

double valueOfHalf(std::uint64_t bits) {
    const int exponent = static_cast<int>((bits >> 10U) & 31U);
    const auto fraction = static_cast<double>(bits & 1023U);
    double size = std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    if (exponent == 31)
        size = fraction > 0 ? std::numeric_limits<double>::quiet_NaN() : HUGE_VAL;
    return (bits & 0x8000U) != 0 ? -size : size;
}

std::uint64_t laneBits(const ElementType& type, const std::uint8_t* lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, lane, type.laneBytes);
    return bits;
}

std::int64_t signedLane(const ElementType& type, const std::uint8_t* lane) {
    const std::size_t spare = 64 - 8 * type.laneBytes;
    return static_cast<std::int64_t>(laneBits(type, lane) << spare) >> spare;
}

} // namespace

std::optional<ElementType> parseElementType(std::string_view text) {
    std::string name(trimmed(text));
    if (name.starts_with("unsigned"))
        name = name.size() == 8 ? "uint" : 'u' + std::string(trimmed(name.substr(8)));
    for (const LaneType& lane : laneTypes) {
        for (const std::size_t lanes : {1U, 2U, 3U, 4U, 8U, 16U}) {
            if (const ElementType type{lane.kind, lane.bytes, lanes}; toString(type) == name)
                return type;
        }
    }
    return std::nullopt;
}

std::string toString(const ElementType& type) {
    for (const LaneType& lane : laneTypes) {
        if (lane.kind == type.kind && lane.bytes == type.laneBytes)
            return std::string(lane.name) + (type.lanes == 1 ? "" : std::to_string(type.lanes));
    }
    return {};
}

bool fits(const ElementType& type, double number) {
    if (type.kind == ElementType::Kind::Real) {
        const double largest = type.laneBytes == 2 ? 65504.0 : std::numeric_limits<float>::max();
        return type.laneBytes == 8 || std::abs(number) <= largest;
    }
    const bool hasSign = type.kind == ElementType::Kind::Signed;
    const double end = std::ldexp(1.0, 8 * static_cast<int>(type.laneBytes) - (hasSign ? 1 : 0));
    return number == std::trunc(number) && number < end && number >= (hasSign ? -end : 0);
}

void storeLane(const ElementType& type, double number, std::uint8_t* lane) {
    std::uint64_t bits = 0;
    if (type.kind != ElementType::Kind::Real) {
        bits = number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                          : static_cast<std::uint64_t>(number);
    } else if (type.laneBytes == 2) {
        bits = halfBitsOf(number);
    } else if (type.laneBytes == 4) {
        bits = std::bit_cast<std::uint32_t>(static_cast<float>(number));
    } else {
        bits = std::bit_cast<std::uint64_t>(number);
    }
    std::memcpy(lane, &bits, type.laneBytes);
}

double loadLane(const ElementType& type, const std::uint8_t* lane) {
    if (type.kind == ElementType::Kind::Signed)
        return static_cast<double>(signedLane(type, lane));
    if (type.kind == ElementType::Kind::Unsigned)
        return static_cast<double>(laneBits(type, lane));
    if (type.laneBytes == 2)
        return valueOfHalf(laneBits(type, lane));
    if (type.laneBytes == 4)
        return std::bit_cast<float>(static_cast<std::uint32_t>(laneBits(type, lane)));
    return std::bit_cast<double>(laneBits(type, lane));
}

std::string formatLane(const ElementType& type, const std::uint8_t* lane) {
    if (type.kind == ElementType::Kind::Signed)
        return std::to_string(signedLane(type, lane));
    if (type.kind == ElementType::Kind::Unsigned)
        return std::to_string(laneBits(type, lane));
    const double number = loadLane(type, lane);
    return type.laneBytes == 8 ? fmt::format("{}", number) : fmt::format("{}", static_cast<float>(number));
}

} // namespace clgauge
