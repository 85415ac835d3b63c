#include "kernel/arguments/output_parts.h"

#include "kernel/arguments/struct_layout.h"

#include <cstring>
#include <utility>

namespace clgauge {

std::vector<OutputPart> outputPartsOf(const BoundArgument& argument, std::vector<std::uint8_t> whole) {
    const KernelParameter& parameter = argument.parameter;
    std::vector<OutputPart> parts;
    if (argument.members.empty()) {
        parts.push_back({parameter.name, argument.type, std::move(whole)});
        return parts;
    }
    const std::size_t count = whole.size() / parameter.structBytes;
    for (const FieldPlaces& leaf : leavesOf(parameter.fields)) {
        const std::size_t each = leaf.type.bytes();
        std::vector<std::uint8_t> bytes(count * leaf.offsets.size() * each);
        std::uint8_t* next = bytes.data();
        for (std::size_t element = 0; element < count; ++element) {
            for (const std::size_t offset : leaf.offsets) {
                std::memcpy(next, &whole[element * parameter.structBytes + offset], each);
                next += each;
            }
        }
        parts.push_back({parameter.name + '.' + leaf.path, leaf.type, std::move(bytes)});
    }
    return parts;
}

} // namespace clgauge
