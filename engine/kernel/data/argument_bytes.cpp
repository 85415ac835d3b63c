#include "kernel/data/argument_bytes.h"

#include "text/digest.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace clgauge {
namespace {

bool comesFromFile(const BoundArgument& argument) {
    return argument.problem.empty() && argument.contents.kind == BufferContents::Kind::File;
}

// How many of the structs it is set in.
std::size_t structsWith(const BoundArgument& member, std::size_t structs) {
    const std::optional<std::size_t> element = member.field->element;
    if (element && *element >= structs)
        throw InputError(fmt::format("{} lies past the end of the buffer, which has {}.",
                                     member.parameter.name, formatCount(structs, "struct")));
    return element ? 1 : structs;
}

// Its elements in all those structs, one after the other. Numbers that were listed serve each struct alike.
std::vector<std::uint8_t> columnOfMember(BoundArgument member, std::size_t structs, std::uint64_t seed,
                                         const KernelData& files) {
    if (!member.value.empty())
        return std::move(member.value);
    member.count = structs * member.field->offsets.size();
    std::vector<std::uint8_t> column(bytesOfArgument(member, files));
    fillArgument(column, member, seed, files);
    return column;
}

void fillMember(std::span<std::uint8_t> bytes, std::size_t structBytes, const BoundArgument& member,
                std::uint64_t seed, const KernelData& files) {
    const std::size_t structs = structsWith(member, bytes.size() / structBytes);
    const std::vector<std::uint8_t> column = columnOfMember(member, structs, seed, files);
    const std::size_t each = member.type.bytes();
    const std::size_t first = member.field->element.value_or(0);
    std::size_t next = 0;
    for (std::size_t element = first; element < first + structs; ++element) {
        for (const std::size_t offset : member.field->offsets) {
            std::memcpy(&bytes[element * structBytes + offset], &column[next], each);
            next = next + each == column.size() ? 0 : next + each;
        }
    }
}

std::string digestOfBytes(const std::vector<std::uint8_t>& bytes) {
    return digestOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// Of what the kernel is given, so that the file's format and any unused rest of it do not count.
void addDataDigests(const BoundArgument& argument, const KernelData& files,
                    std::map<std::string, std::string>& digests) {
    const std::size_t size = bytesOfArgument(argument, files);
    if (comesFromFile(argument)) {
        std::vector<std::uint8_t> bytes(size);
        fillFromData(bytes, argument, files.at(argument.contents.file));
        digests["data " + argument.parameter.name] = digestOfBytes(bytes);
    }
    for (const BoundArgument& member : argument.members) {
        const std::size_t structs = structsWith(member, size / argument.elementBytes());
        if (comesFromFile(member))
            digests["data " + member.parameter.name] =
                digestOfBytes(columnOfMember(member, structs, 0, files));
    }
}

} // namespace

std::size_t bytesOfArgument(const BoundArgument& argument, const KernelData& files) {
    if (comesFromFile(argument))
        return bytesFor(argument, files.at(argument.contents.file));
    return argument.value.empty() ? argument.count * argument.elementBytes() : argument.value.size();
}

void fillArgument(std::span<std::uint8_t> bytes, const BoundArgument& argument, std::size_t position,
                  const KernelData& files) {
    if (comesFromFile(argument))
        fillFromData(bytes, argument, files.at(argument.contents.file));
    else if (!argument.value.empty())
        std::ranges::copy(argument.value, bytes.begin());
    else if (argument.ofStructs)
        std::ranges::fill(bytes, std::uint8_t{0});
    else
        fillBuffer(bytes, argument.type, argument.contents, position);

    // Where members share bytes, as in a union, one that is given wins, and else the first.
    std::vector<const BoundArgument*> order;
    for (const BoundArgument& member : argument.members) {
        if (!member.text.empty())
            order.insert(member.given ? order.end() : order.begin(), &member);
    }
    for (const BoundArgument* member : order) {
        constexpr std::size_t mostParameters = 4096;
        const std::size_t seed = position + mostParameters * (1 + member->field->offsets.front());
        fillMember(bytes, argument.elementBytes(), *member, seed, files);
    }
}

std::map<std::string, std::string> checkKernelData(const KernelData& files, const BoundArguments& arguments) {
    std::map<std::string, std::string> digests;
    std::string problems;
    for (const BoundArgument& argument : arguments.list) {
        try {
            if (argument.problem.empty())
                addDataDigests(argument, files, digests);
        } catch (const InputError& error) {
            problems += std::string(error.what()) + '\n';
        }
    }
    if (!problems.empty())
        throw InputError(std::string(trimmed(problems)));
    return digests;
}

} // namespace clgauge
