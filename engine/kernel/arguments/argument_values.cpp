#include "kernel/arguments/argument_values.h"

#include "kernel/arguments/buffer_contents.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <cstring>

namespace clgauge {
namespace {

// A double would round a 64-bit seed or mask.
bool storeLongLiteral(const ElementType& type, std::string_view text, std::uint8_t* lane) {
    const auto stored = [&](auto number) {
        if (number)
            std::memcpy(lane, &*number, sizeof *number);
        return number.has_value();
    };
    if (type.laneBytes != 8 || type.kind == ElementType::Kind::Real)
        return false;
    return type.kind == ElementType::Kind::Signed ? stored(parseInteger<std::int64_t>(text))
                                                  : stored(parseInteger<std::uint64_t>(text));
}

} // namespace

TypedValue valueFromNumbers(std::string_view text, const ElementType& type, std::size_t elements,
                            const Quantities& quantities) {
    // Far above any device's CL_DEVICE_MAX_PARAMETER_SIZE.
    constexpr std::size_t largest = std::size_t{4} << 20;
    const std::size_t bytes = elements * type.bytes();
    if (bytes > largest)
        throw InputError(fmt::format("No device takes a value of {}.", formatBytes(bytes)));
    TypedValue value{std::vector<std::uint8_t>(bytes),
                     toString(type) + (elements > 1 ? fmt::format("[{}]", elements) : "")};
    const std::size_t lanes = elements * type.lanes;
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 1 && parts.size() != type.lanes && parts.size() != lanes)
        throw InputError(fmt::format("The type {} takes {}, but \"{}\" is {}.", value.text,
                                     formatCount(lanes, "number"), text, parts.size()));
    const auto laneAt = [&](std::size_t index) {
        return &value.bytes[index / type.lanes * type.bytes() + index % type.lanes * type.laneBytes];
    };
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::string_view part = trimmed(parts[index]);
        if (!storeLongLiteral(type, part, laneAt(index))) {
            const double number = evaluateFor(type, part, quantities);
            if (!fits(type, number))
                throw InputError(fmt::format("The type {} cannot hold {}.", toString(type), number));
            storeLane(type, number, laneAt(index));
        }
        value.text += (index == 0 ? ':' : ',') + formatLane(type, laneAt(index));
    }
    for (std::size_t index = parts.size(); index < lanes; ++index)
        std::memcpy(laneAt(index), laneAt(index % parts.size()), type.laneBytes);
    return value;
}

std::vector<std::uint8_t> bytesFromDigits(std::string_view text) {
    std::string digits(text);
    std::erase(digits, ' ');
    std::vector<std::uint8_t> bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        if (const auto byte = parseInteger<std::uint8_t>("0x" + digits.substr(at, 2), ""))
            bytes.push_back(*byte);
    }
    if (bytes.empty() || 2 * bytes.size() != digits.size())
        throw InputError(
            "Give bytes as two hexadecimal digits each, as in bytes:0000803f, or as bytes:@FILE.");
    return bytes;
}

} // namespace clgauge
