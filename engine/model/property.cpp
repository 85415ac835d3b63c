#include "model/property.h"

namespace clgauge {
namespace {

template <class Value>
std::optional<Value> trusted(const Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    if (found == properties.end() || !found->second.warning.empty())
        return std::nullopt;
    const auto* value = std::get_if<Value>(&found->second.value);
    return value ? std::optional<Value>(*value) : std::nullopt;
}

} // namespace

std::optional<std::uint64_t> numberOf(const Properties& properties, std::string_view name) {
    return trusted<std::uint64_t>(properties, name);
}

std::optional<bool> flagOf(const Properties& properties, std::string_view name) {
    return trusted<bool>(properties, name);
}

std::vector<std::uint64_t> numbersOf(const Properties& properties, std::string_view name) {
    return trusted<std::vector<std::uint64_t>>(properties, name).value_or(std::vector<std::uint64_t>{});
}

std::string textOf(const Properties& properties, std::string_view name) {
    return trusted<std::string>(properties, name).value_or("");
}

bool hasExtension(const Properties& device, std::string_view extension) {
    const std::string listed = " " + textOf(device, "CL_DEVICE_EXTENSIONS") + " ";
    return listed.find(" " + std::string(extension) + " ") != std::string::npos;
}

} // namespace clgauge
