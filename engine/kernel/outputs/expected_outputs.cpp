#include "kernel/outputs/expected_outputs.h"

#include "kernel/arguments/output_parts.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/outputs/output_checks.h"
#include "kernel/setup/setup_paths.h"
#include "text/digest.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace clgauge {
namespace {

std::string expectedKeyOf(const std::string& name) {
    return "expected " + name;
}

// NumPy works in 64 bits unless it is told otherwise, and a reference is the better for it.
bool isNumpyDefault(const DataArray& data, const ElementType& wanted) {
    const std::optional<ElementType> held = parseElementType(data.layout.lane);
    return data.layout.form == DataLayout::Form::Typed && held && held->laneBytes == 8 &&
           wanted.laneBytes < 8;
}

void checkNamesOfChecks(const KernelSetup& setup, const BoundArguments& arguments) {
    for (const auto& entry : setup.checks) {
        const BoundArgument& output = outputNamed(arguments, entry.first, "--check");
        const std::vector<std::string> parts = mapped(outputPartsOf(output, {}), &OutputPart::name);
        const KernelSetup alone{.checks = {{entry.first, OutputCheck::Ignore}}};
        if (std::ranges::none_of(
                parts, [&](const std::string& part) { return checkFor(alone, part) == OutputCheck::Ignore; }))
            throw InputError(fmt::format("--check names {}, but that output is compared as {}.", entry.first,
                                         formatList(parts)));
    }
}

} // namespace

bool differsFromReference(const Result& result) {
    return result.status == Status::Wrong && result.reason.starts_with(outputDiffers);
}

bool isOutput(const BoundArgument& argument) {
    return argument.ownsMemory() && !argument.parameter.readOnly;
}

const BoundArgument& outputNamed(const BoundArguments& arguments, std::string_view name,
                                 std::string_view option) {
    const BoundArgument* named = firstWhere(arguments.list, [&](const BoundArgument& argument) {
        return argument.parameter.name == name.substr(0, name.find('.'));
    });
    if (const auto position = parseCount(name); position && *position < arguments.list.size())
        named = &arguments.list[*position];
    if (named && named->sameAs)
        named = &arguments.list.at(*named->sameAs);
    if (named && isOutput(*named))
        return *named;
    const auto outputs =
        mapped(allWhere(arguments.list, isOutput), [](auto* output) { return output->parameter.name; });
    throw InputError(fmt::format("{} names {}, which {}. {}.", option, name,
                                 named ? "the kernel cannot write" : "is no parameter of the kernel",
                                 outputs.empty()       ? "It has no output"
                                 : outputs.size() == 1 ? "Its output is " + outputs.front()
                                                       : "Its outputs are " + formatList(outputs)));
}

KernelData readExpectedData(const KernelSetup& setup) {
    KernelSetup asArguments;
    for (const auto& [name, file] : setup.expected) {
        // An output that was saved raw may look like text.
        const bool raw = lowerCase(file).ends_with(".bin") || lowerCase(file).ends_with(".raw");
        asArguments.arguments.push_back({name, (raw ? "bytes:@" : "@") + file});
    }
    KernelData files = readKernelData(asArguments);
    KernelData data;
    for (const auto& [name, file] : setup.expected)
        data[expectedKeyOf(name)] = files.at(file);
    return data;
}

bool lacksExpectedData(const KernelSetup& setup, const KernelData& data) {
    return std::ranges::any_of(setup.expected,
                               [&](const auto& entry) { return !data.contains(expectedKeyOf(entry.first)); });
}

std::vector<std::uint8_t> expectedBytes(const KernelSetup& setup, const std::string& name,
                                        const BoundArguments& arguments, const KernelData& data) {
    BoundArgument output = outputNamed(arguments, name, "--expect");
    if (name.find('.') != std::string::npos)
        throw InputError(
            fmt::format("--expect takes the whole of {}, and not {}. To leave a field out, give --check "
                        "{}.FIELD=ignore.",
                        output.parameter.name, name, output.parameter.name));
    // The file gives its own length, as it would for a buffer that it fills.
    output.contents.file = setup.expected.at(name);
    output.parameter.kind = ParameterKind::Global;
    output.image.reset();
    output.count = output.reach = 0;
    const DataArray* array = &data.at(expectedKeyOf(name));
    std::optional<DataArray> converted;
    if (isNumpyDefault(*array, output.type)) {
        array = &converted.emplace(*array);
        converted->layout.form = DataLayout::Form::Numbers;
    }
    std::vector<std::uint8_t> bytes(bytesFor(output, *array));
    fillFromData(bytes, output, *array);
    return bytes;
}

std::map<std::string, std::string>
checkExpectedData(const KernelSetup& setup, const BoundArguments& arguments, const KernelData& data) {
    checkNamesOfChecks(setup, arguments);
    std::map<std::string, std::string> digests;
    for (const auto& [name, file] : setup.expected) {
        const BoundArgument& output = outputNamed(arguments, name, "--expect");
        if (!output.problem.empty())
            continue;
        const std::vector<std::uint8_t> bytes = expectedBytes(setup, name, arguments, data);
        const std::size_t held = bytes.size() / output.elementBytes();
        const std::size_t wanted = bytesOfArgument(output, data) / output.elementBytes();
        const bool sum = checkFor(setup, output.parameter.name) == OutputCheck::Sum;
        if (held > wanted || (held < wanted && !sum))
            throw InputError(fmt::format(
                "The expected file {} has {}, but {} has {}. {}", sourceNameOf({.file = file}),
                formatCount(held, output.image ? "pixel" : "element"), name, wanted,
                output.image ? "State the image's format and size with --arg."
                             : fmt::format("If the file is right, give --arg '{}=[{}]'.", name, held)));
        if (checkFor(setup, output.parameter.name) == OutputCheck::Ignore && !output.ofStructs)
            throw InputError(
                fmt::format("{} is both expected and ignored. Leave out --expect or --check for it.", name));
        digests[expectedKeyOf(name)] = digestOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    return digests;
}

} // namespace clgauge
