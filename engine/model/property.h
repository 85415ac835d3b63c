#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clgauge {

using PropertyValue = std::variant<std::monostate, bool, std::uint64_t, std::string,
                                   std::vector<std::uint64_t>, std::vector<std::string>>;

/// A driver's answer to one query: a value or an error, never both.
struct Property {
    PropertyValue value;
    std::string text;    ///< The names behind a bit field or an enumeration, joined by " | ".
    std::string error;   ///< An OpenCL error's name, or what else went wrong ("crashed", "hung").
    std::string warning; ///< Why the value is implausible. It is shown, but nothing is computed from it.

    bool operator==(const Property&) const = default;
};

/// Keyed by the query's name, such as "CL_DEVICE_NAME".
using Properties = std::map<std::string, Property, std::less<>>;

/// These give nothing (or an empty value) for an answer that is absent, failed or implausible.
std::optional<std::uint64_t> numberOf(const Properties& properties, std::string_view name);
std::optional<bool> flagOf(const Properties& properties, std::string_view name);
std::vector<std::uint64_t> numbersOf(const Properties& properties, std::string_view name);
std::string textOf(const Properties& properties, std::string_view name);

/// Whether CL_DEVICE_EXTENSIONS, a string of names between spaces, lists the extension.
bool hasExtension(const Properties& device, std::string_view extension);

} // namespace clgauge
