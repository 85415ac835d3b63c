#include "kernel/building/kernel_resources.h"

#include "text/strings.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <optional>

namespace clgauge {
namespace {

std::optional<std::uint64_t> countBefore(std::string_view line, std::string_view words) {
    const std::size_t end = line.find(words);
    if (end == std::string_view::npos)
        return std::nullopt;
    line = line.substr(0, end);
    return parseCount(line.substr(line.rfind(' ') + 1));
}

// An ELF note is the lengths of its name and its contents, its type, and then those two.
nlohmann::json amdMetadataIn(std::span<const std::uint8_t> binary) {
    constexpr std::string_view typeAndName("\x20\0\0\0AMDGPU\0\0", 12);
    const std::string_view bytes(reinterpret_cast<const char*>(binary.data()), binary.size());
    const std::size_t at = bytes.find(typeAndName, 8);
    if (at == std::string_view::npos)
        return {};
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[at - sizeof length], sizeof length);
    return nlohmann::json::from_msgpack(bytes.substr(at + typeAndName.size(), length), false, false);
}

} // namespace

void readPtxasLog(std::string_view log, KernelLimits& limits) {
    constexpr std::string_view opening = "Function properties for ";
    bool own = false;
    for (const std::string_view line : split(log, '\n')) {
        if (const std::size_t at = line.find(opening); at != std::string_view::npos)
            own = trimmed(line.substr(at + opening.size())) == limits.name;
        if (const auto spilt = countBefore(line, " bytes spill stores"); own && spilt)
            limits.spillBytes = spilt;
        if (const auto registers = countBefore(line, " registers"); own && registers)
            limits.registers = registers;
    }
}

void readCodeObject(std::span<const std::uint8_t> binary, KernelLimits& limits) {
    const nlohmann::json metadata = amdMetadataIn(binary);
    const auto kernels = metadata.find("amdhsa.kernels");
    if (kernels == metadata.end())
        return;
    for (const nlohmann::json& kernel : *kernels) {
        const auto count = [&](const char* key) {
            const auto found = kernel.find(key);
            return found != kernel.end() && found->is_number_unsigned()
                       ? std::optional(found->get<std::uint64_t>())
                       : std::nullopt;
        };
        if (const auto name = kernel.find(".name"); name == kernel.end() || *name != limits.name)
            continue;
        limits.registers = count(".vgpr_count");
        // Scalar registers spill into vector registers, and only those into memory.
        if (const auto spilt = count(".vgpr_spill_count"))
            limits.spillBytes = 4 * *spilt;
    }
}

} // namespace clgauge
