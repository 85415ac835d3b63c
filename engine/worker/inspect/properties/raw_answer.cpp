#include "worker/inspect/properties/raw_answer.h"

#include "model/spec/error_table.h"
#include "model/spec/intel_ip_version.h"
#include "text/figures.h"
#include "text/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

namespace clgauge {
namespace {

using Type = PropertyType;
using Numbers = std::vector<std::uint64_t>;
using Strings = std::vector<std::string>;

// Buffers start out full of this byte, which UTF-8 never holds, so that what was left alone shows.
constexpr char unwritten = '\xFA';
constexpr std::size_t largestAnswer = std::size_t{1} << 20U;
constexpr std::size_t nameBytes = 64;

Property failure(std::string error) {
    return {.error = std::move(error)};
}

Property wrongSize(std::size_t bytes) {
    return failure(fmt::format("a {}-byte answer, which does not fit its type", bytes));
}

bool isUnwritten(std::string_view bytes) {
    return bytes.find_first_not_of(unwritten) == std::string_view::npos;
}

/// Zero where the size varies.
std::size_t bytesDue(const PropertyShape& shape) {
    switch (shape.type) {
    case Type::Flag:
    case Type::Uint:
    case Type::Version:
    case Type::IntelIp:
    case Type::Choice:
        return 4;
    case Type::Size:
        return sizeof(std::size_t);
    case Type::Ulong:
    case Type::Bits:
    case Type::Luid:
        return 8;
    case Type::Uuid:
    case Type::PciAddress:
        return 16;
    case Type::AmdTopology:
        return 24;
    case Type::Switches:
        return 4 * shape.names.size();
    default:
        return 0;
    }
}

/// Of a list whose length is known beforehand; otherwise zero.
std::size_t leastBytes(const PropertyShape& shape, const Properties& known) {
    const std::uint64_t length = numberOf(known, shape.countedBy).value_or(shape.length);
    return sizeof(std::size_t) * static_cast<std::size_t>(std::min<std::uint64_t>(length, largestAnswer));
}

template <class Value>
Value valueAt(std::string_view bytes, std::size_t offset = 0) {
    Value value{};
    std::memcpy(static_cast<void*>(&value), bytes.data() + offset, sizeof value);
    return value;
}

std::string textIn(std::string_view bytes) {
    bytes = bytes.substr(0, bytes.find('\0'));
    return std::string(trimmed(bytes.substr(0, bytes.find_last_not_of(unwritten) + 1)));
}

std::string versionText(std::uint64_t packed) {
    return fmt::format("{}.{}.{}", packed >> 22U, (packed >> 12U) & 0x3FFU, packed & 0xFFFU);
}

std::string namesOf(const PropertyShape& shape, std::span<const std::uint64_t> numbers) {
    return shape.names.empty() ? ""
                               : fmt::to_string(fmt::join(decode(shape, numbers, &NamedValue::name), " | "));
}

Property scalar(const PropertyShape& shape, std::string_view bytes) {
    // Drivers mix up the two widths, whatever size they report.
    if (bytes.size() == 8 && isUnwritten(bytes.substr(4)))
        bytes = bytes.substr(0, 4);
    if ((bytes.size() != 4 && bytes.size() != 8) || isUnwritten(bytes.substr(bytes.size() - 2)))
        return wrongSize(bytes.find_last_not_of(unwritten) + 1);
    const std::uint64_t number =
        bytes.size() == 4 ? valueAt<std::uint32_t>(bytes) : valueAt<std::uint64_t>(bytes);
    if (shape.type == Type::Flag)
        return {.value = number != 0};
    if (shape.type == Type::IntelIp)
        return {.value = number, .text = toString(unpackIntelIpVersion(number))};
    return {.value = number,
            .text = shape.type == Type::Version ? versionText(number) : namesOf(shape, {&number, 1})};
}

/// Reads an array with `read`, up to the first element that the driver left alone.
template <class Element, class Read>
Property array(std::string_view bytes, std::size_t width, Read read) {
    if (bytes.size() % width != 0)
        return wrongSize(bytes.size());
    std::vector<Element> elements;
    for (; !bytes.empty() && !isUnwritten(bytes.substr(0, width)); bytes.remove_prefix(width))
        elements.push_back(read(bytes.substr(0, width)));
    return {.value = std::move(elements)};
}

template <class Number>
Property numbers(const PropertyShape& shape, std::string_view bytes) {
    // Three 32-bit sizes where 64-bit ones are due leave half an element over.
    const std::size_t written = (bytes.find_last_not_of(unwritten) + 4) / 4 * 4;
    if (sizeof(Number) == 8 && written % 8 == 4 && written <= bytes.size())
        return numbers<std::uint32_t>(shape, bytes.substr(0, written));
    Property property = array<std::uint64_t>(
        bytes, sizeof(Number), [](std::string_view element) { return valueAt<Number>(element); });
    if (const auto* list = std::get_if<Numbers>(&property.value))
        property.text = namesOf(shape, *list);
    return property;
}

Property switches(const PropertyShape& shape, std::string_view bytes) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < shape.names.size(); ++index) {
        if (valueAt<std::uint32_t>(bytes, 4 * index) != 0)
            bits |= shape.names[index].value;
    }
    return {.value = bits, .text = namesOf(shape, {&bits, 1})};
}

Property hexadecimal(std::string_view bytes, std::initializer_list<std::size_t> groups) {
    Strings parts;
    for (const std::size_t length : groups) {
        std::string& part = parts.emplace_back();
        for (const char byte : bytes.substr(0, length))
            part += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        bytes.remove_prefix(length);
    }
    return {.value = fmt::to_string(fmt::join(parts, "-"))};
}

std::string pciPlace(unsigned bus, unsigned device, unsigned function) {
    return fmt::format("{:02x}:{:02x}.{:x}", bus, device, function);
}

Property structure(const PropertyShape& shape, std::string_view bytes) {
    if (bytes.size() != bytesDue(shape) || isUnwritten(bytes.substr(bytes.size() - 4)))
        return wrongSize(bytes.find_last_not_of(unwritten) + 1);
    const auto word = [&](std::size_t index) { return valueAt<std::uint32_t>(bytes, 4 * index); };
    const auto byte = [&](std::size_t index) { return valueAt<std::uint8_t>(bytes, index); };
    switch (shape.type) {
    case Type::Uuid:
        return hexadecimal(bytes, {4, 2, 2, 2, 6});
    case Type::Luid:
        return hexadecimal(bytes, {2, 6});
    case Type::PciAddress:
        return {.value = fmt::format("{:04x}:{}", word(0), pciPlace(word(1), word(2), word(3)))};
    case Type::AmdTopology:
        return {.value = word(0) == 1 ? pciPlace(byte(21), byte(22), byte(23)) : std::string()};
    default:
        return switches(shape, bytes);
    }
}

std::string namedVersion(std::string_view element) {
    return textIn(element.substr(4)) + " " + versionText(valueAt<std::uint32_t>(element));
}

std::string pointedText(std::string_view element) {
    const auto* text = valueAt<const char*>(element);
    return text ? textIn(text) : "";
}

std::string queueFamily(std::string_view element) {
    return fmt::format("{}: {}, properties {:#x}, capabilities {:#x}", textIn(element.substr(20, nameBytes)),
                       formatCount(valueAt<std::uint32_t>(element, 16), "queue"),
                       valueAt<std::uint64_t>(element), valueAt<std::uint64_t>(element, 8));
}

Property converted(const PropertyShape& shape, std::string_view bytes) {
    switch (shape.type) {
    case Type::Text:
        return {.value = textIn(bytes)};
    case Type::Uints:
        return numbers<std::uint32_t>(shape, bytes);
    case Type::Sizes:
        return numbers<std::size_t>(shape, bytes);
    case Type::Ulongs:
        return numbers<std::uint64_t>(shape, bytes);
    case Type::NamedVersions:
        return array<std::string>(bytes, 4 + nameBytes, namedVersion);
    case Type::Strings:
        return array<std::string>(bytes, sizeof(const char*), pointedText);
    case Type::QueueFamilies:
        return array<std::string>(bytes, 24 + nameBytes, queueFamily);
    case Type::Switches:
    case Type::Uuid:
    case Type::Luid:
    case Type::PciAddress:
    case Type::AmdTopology:
        return structure(shape, bytes);
    default:
        return scalar(shape, bytes);
    }
}

} // namespace

Property askDriver(const InfoQuery& query, const PropertyEntry& entry, const Properties& known) {
    const std::size_t due = bytesDue(entry.shape);
    std::size_t size = 0;
    int sizeError = query(entry.code, 0, nullptr, &size);
    // AMD's driver tells too small a size for one list, and none for another.
    if (const std::size_t least = leastBytes(entry.shape, known); least > 0) {
        size = sizeError == 0 ? std::max(size, least) : least;
        sizeError = 0;
    }
    if (due > 0) {
        // The type tells the size, so only a plausible wider one is worth believing.
        size = sizeError == 0 && due == 4 && size == 8 ? 8 : due;
    } else if (sizeError != 0) {
        return failure(errorName(sizeError));
    } else if (size > largestAnswer) {
        return failure(fmt::format("an absurd size of {} bytes", size));
    } else if (size == 0) {
        return converted(entry.shape, {});
    }

    // The spare room takes a terminator or a wider number that the driver did not count.
    std::string buffer(size + 256, unwritten);
    std::size_t reported = size;
    if (const int error = query(entry.code, size, buffer.data(), &reported); error != 0)
        return failure(errorName(error));
    // Some drivers clear the whole buffer and some fill it with leftovers, so a smaller report counts.
    const std::string_view bytes(buffer.data(), reported > 0 && reported < size ? reported : size);
    if (isUnwritten(bytes))
        return failure("success without an answer");
    return converted(entry.shape, bytes);
}

} // namespace clgauge
