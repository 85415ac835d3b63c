#include "report/sharing/shareable_properties.h"

#include "model/spec/property_table.h"

#include <algorithm>
#include <array>
#include <map>

namespace clgauge {
namespace {

/// Every card of a model gives the same answer to these, given the same driver and slot.
constexpr auto harmlessProperties = std::to_array<std::string_view>({
    "CL_DEVICE_NAME",
    "CL_DEVICE_VENDOR",
    "CL_DEVICE_VENDOR_ID",
    "CL_DEVICE_TYPE",
    "CL_DEVICE_VERSION",
    "CL_DEVICE_NUMERIC_VERSION",
    "CL_DRIVER_VERSION",
    "CL_DEVICE_PROFILE",
    "CL_DEVICE_AVAILABLE",
    "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED",
    "CL_DEVICE_BOARD_NAME_AMD",
    "CL_DEVICE_PCIE_ID_AMD",
    "CL_DEVICE_ID_INTEL",
    "CL_DEVICE_NODE_MASK_KHR",
    "CL_DEVICE_PCI_BUS_INFO_KHR",
    "CL_DEVICE_PCI_DOMAIN_ID_NV",
    "CL_DEVICE_PCI_BUS_ID_NV",
    "CL_DEVICE_PCI_SLOT_ID_NV",
    "CL_DEVICE_TOPOLOGY_AMD",
    "CL_DEVICE_OPENCL_C_VERSION",
    "CL_DEVICE_OPENCL_C_ALL_VERSIONS",
    "CL_DEVICE_OPENCL_C_FEATURES",
    "CL_DEVICE_IL_VERSION",
    "CL_DEVICE_ILS_WITH_VERSION",
    "CL_DEVICE_SPIR_VERSIONS",
    "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR",
    "CL_DEVICE_SPIRV_EXTENSIONS_KHR",
    "CL_DEVICE_BUILT_IN_KERNELS",
    "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION",
    "CL_DEVICE_EXTENSIONS",
    "CL_DEVICE_EXTENSIONS_WITH_VERSION",
    "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL",
    "CL_PLATFORM_NAME",
    "CL_PLATFORM_VENDOR",
    "CL_PLATFORM_VERSION",
    "CL_PLATFORM_PROFILE",
    "CL_PLATFORM_ICD_SUFFIX_KHR",
    "CL_PLATFORM_EXTENSIONS",
    "CL_PLATFORM_EXTENSIONS_WITH_VERSION",
    "CL_ICDL_NAME",
    "CL_ICDL_VENDOR",
    "CL_ICDL_VERSION",
    "CL_ICDL_OCL_VERSION",
});

enum class Clearance { Whole, UnlessText, WithHardwareIds };

Clearance clearanceOf(const PropertyEntry& entry) {
    if (entry.group == PropertyGroup::ImageFormats ||
        std::count(harmlessProperties.begin(), harmlessProperties.end(), entry.name) > 0)
        return Clearance::Whole;
    // There, even a number can be a serial number.
    return entry.group == PropertyGroup::Identity ? Clearance::WithHardwareIds : Clearance::UnlessText;
}

// An empty list is read from a file as one of texts.
bool holdsText(const PropertyValue& value) {
    const auto* texts = std::get_if<std::vector<std::string>>(&value);
    return std::holds_alternative<std::string>(value) || (texts != nullptr && !texts->empty());
}

bool isCleared(std::string_view name, const Property& property, Disclosure disclosure) {
    static const auto clearances = [] {
        std::map<std::string_view, Clearance> all;
        for (const auto table :
             {deviceProperties(), platformProperties(), loaderProperties(), imageFormatProperties()}) {
            for (const PropertyEntry& entry : table)
                all.emplace(entry.name, clearanceOf(entry));
        }
        return all;
    }();
    const auto found = clearances.find(name);
    if (found == clearances.end())
        return false;
    if (found->second == Clearance::UnlessText)
        return !holdsText(property.value);
    return found->second == Clearance::Whole || disclosure.hardwareIds;
}

} // namespace

Properties shareable(const Properties& properties, Disclosure disclosure) {
    const ShareableWords words;
    Properties shared;
    for (const auto& [name, property] : properties) {
        if (!isCleared(name, property, disclosure))
            continue;
        PropertyValue value = property.value;
        auto* text = std::get_if<std::string>(&value);
        if (text != nullptr && isCleared(name, property, {})) {
            *text = shareableName(*text);
        } else if (auto* texts = std::get_if<std::vector<std::string>>(&value)) {
            std::transform(texts->begin(), texts->end(), texts->begin(), shareableName);
        }
        shared[name] = {.value = std::move(value),
                        .text = shareableName(property.text),
                        .error = words.of(property.error, Quoting::InMarks),
                        .warning = words.of(property.warning, Quoting::InMarks)};
    }
    return shared;
}

} // namespace clgauge
