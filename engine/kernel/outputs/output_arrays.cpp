#include "kernel/outputs/output_arrays.h"

#include "kernel/arguments/output_parts.h"
#include "kernel/outputs/answers.h"
#include "kernel/outputs/output_checks.h"
#include "system/files/atomic_file.h"
#include "system/files/utf8_path.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace clgauge {
namespace {

std::string npyOpening(const OutputArray& output) {
    std::string shape;
    for (const std::size_t extent : output.shape)
        shape += fmt::format("{}, ", extent);
    if (output.type.lanes > 1)
        shape += fmt::format("{}, ", output.type.lanes);
    const char kind = output.type.kind == ElementType::Kind::Real     ? 'f'
                      : output.type.kind == ElementType::Kind::Signed ? 'i'
                                                                      : 'u';
    std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}), }}", kind,
                                     output.type.laneBytes, trimmed(shape));
    // The data start at a multiple of 64 bytes, after the magic word, the version and the header's length.
    header.resize((header.size() + 10) / 64 * 64 + 53, ' ');
    header += '\n';
    return "\x93NUMPY" +
           std::string{1, 0, static_cast<char>(header.size() & 255U),
                       static_cast<char>(header.size() >> 8U)} +
           header;
}

} // namespace

const OutputArray* findOutput(const std::vector<OutputArray>& arrays, std::string_view name) {
    return firstWhere(arrays, [&](const OutputArray& array) { return array.name == name; });
}

std::vector<OutputArray> arraysOf(const BoundArgument& argument, const std::vector<std::size_t>& global,
                                  std::vector<std::uint8_t> bytes) {
    const std::size_t count = bytes.size() / argument.elementBytes();
    const std::vector<std::size_t>& extents = argument.image ? argument.image->extents : global;
    std::vector<std::size_t> shape{count};
    if (itemsIn(extents) == count)
        shape.assign(extents.rbegin(), extents.rend());
    std::vector<OutputArray> arrays(1);
    const auto arrayOf = [&](std::string name, const ElementType& type, std::vector<std::uint8_t> own) {
        OutputArray array{std::move(name), type, shape, std::move(own)};
        if (const std::size_t each = array.bytes.size() / type.bytes() / std::max<std::size_t>(count, 1);
            each > 1)
            array.shape.push_back(each);
        return array;
    };
    for (OutputPart& part :
         argument.members.empty() ? std::vector<OutputPart>{} : outputPartsOf(argument, bytes))
        arrays.push_back(arrayOf(std::move(part.name), part.type, std::move(part.bytes)));
    arrays.front() = arrayOf(argument.parameter.name, argument.type, std::move(bytes));
    return arrays;
}

std::vector<std::size_t> differingElements(const KernelSetup& setup, const OutputArray& output,
                                           const OutputArray& reference) {
    std::vector<std::size_t> elements;
    const std::size_t end = std::min(output.bytes.size(), reference.bytes.size());
    for (std::size_t at = 0; at < end; at += Answers::blockBytes) {
        const std::size_t length = std::min(Answers::blockBytes, end - at);
        for (const std::size_t offset :
             disagreements(output.type, std::span(output.bytes).subspan(at, length),
                           std::span(reference.bytes).subspan(at, length), checkFor(setup, output.name),
                           setup.tolerance, SIZE_MAX)) {
            if (const std::size_t element = (at + offset) / output.type.bytes();
                elements.empty() || elements.back() != element)
                elements.push_back(element);
        }
    }
    return elements;
}

void saveOutput(const OutputArray& output, const std::filesystem::path& path) {
    const std::string_view bytes(reinterpret_cast<const char*>(output.bytes.data()), output.bytes.size());
    if (lowerCase(toUtf8(path.extension())) != ".npy") {
        writeAtomically(path, bytes);
        return;
    }
    std::string contents = npyOpening(output);
    const std::size_t step = output.type.lanes == 3 ? output.type.bytes() : bytes.size();
    for (std::size_t at = 0; at < bytes.size(); at += step)
        contents += bytes.substr(at, step / output.type.storedLanes() * output.type.lanes);
    writeAtomically(path, contents);
}

} // namespace clgauge
