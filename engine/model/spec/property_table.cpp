#include "model/spec/property_table.h"

#include "model/spec/property_table_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::span<const PropertyEntry> deviceProperties() {
    static const std::vector<PropertyEntry> all = [] {
        std::vector<PropertyEntry> entries;
        for (const auto part : {rows::identityRows(), rows::executionRows(), rows::arithmeticRows(),
                                rows::memoryRows(), rows::sharingRows(), rows::vendorRows()})
            entries.insert(entries.end(), part.begin(), part.end());
        return entries;
    }();
    return all;
}

const PropertyEntry* findProperty(std::string_view name) {
    for (const auto table :
         {deviceProperties(), platformProperties(), loaderProperties(), imageFormatProperties()}) {
        for (const PropertyEntry& entry : table) {
            if (entry.name == name)
                return &entry;
        }
    }
    return nullptr;
}

std::vector<std::string> decode(const PropertyShape& shape, std::span<const std::uint64_t> numbers,
                                std::string_view NamedValue::*wording) {
    std::vector<std::string> words;
    for (std::uint64_t number : numbers) {
        if (shape.type == PropertyType::Bits || shape.type == PropertyType::Switches) {
            for (const NamedValue& bit : shape.names) {
                if ((number & bit.value) != 0)
                    words.emplace_back(bit.*wording);
                number &= ~bit.value;
            }
            if (number != 0)
                words.push_back(fmt::format("{:#x}", number));
        } else {
            const auto found = std::find_if(shape.names.begin(), shape.names.end(),
                                            [&](const NamedValue& named) { return named.value == number; });
            words.push_back(found == shape.names.end() ? fmt::format("{:#x}", number)
                                                       : std::string((*found).*wording));
        }
    }
    return words;
}

} // namespace clgauge
