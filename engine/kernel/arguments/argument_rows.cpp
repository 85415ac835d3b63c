#include "kernel/arguments/argument_rows.h"

#include "kernel/arguments/argument_matching.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/combinations.h"
#include "model/names.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string declarationOf(const KernelParameter& parameter) {
    if (parameter.kind == ParameterKind::Image && !parameter.declared.empty())
        return (parameter.readOnly    ? "read_only "
                : parameter.writeOnly ? "write_only "
                                      : "read_write ") +
               parameter.declared;
    // Clang spells a pointer to an array with its qualifiers.
    if (parameter.declared.empty() || parameter.declared.find("__global ") != std::string::npos ||
        parameter.kind == ParameterKind::Value || parameter.kind == ParameterKind::Sampler ||
        parameter.kind == ParameterKind::Opaque)
        return parameter.declared;
    return fmt::format("{} {}{}", nameOf(parameter.kind),
                       parameter.readOnly && parameter.kind != ParameterKind::Constant ? "const " : "",
                       parameter.declared);
}

} // namespace

std::vector<ArgumentRow> argumentRows(const KernelSetup& setup, const BuiltKernel& kernel) {
    BoundArguments bound;
    try {
        bound = bindArguments(setup, kernel, firstCombination(setup));
    } catch (const InputError&) {
        // The defaults follow from the global size, so there are none yet.
        bound = matchArguments(setup, kernel);
    }
    std::vector<ArgumentRow> rows;
    for (const BoundArgument* one : bound.withFields()) {
        const BoundArgument& argument = *one;
        const bool asTyped = argument.given && (argument.text.empty() || !argument.problem.empty());
        rows.push_back({argument.parameter.name, declarationOf(argument.parameter),
                        asTyped ? argument.typedIn(setup) : argument.text, argument.given.has_value(),
                        argument.problem, argument.origin, argument.field.has_value()});
    }
    for (const std::size_t index : bound.surplus) {
        const KernelArgument& argument = setup.arguments[index];
        rows.push_back({argument.name, "", argument.value, true, "The kernel has no such parameter."});
    }
    return rows;
}

void setArgument(KernelSetup& setup, const BuiltKernel& kernel, std::size_t row, std::string_view text) {
    const BoundArguments bound = matchArguments(setup, kernel);
    // Each is named afresh, since one that goes by its position must not move when another is dropped.
    std::vector<KernelArgument> arguments = mapped(bound.withFields(), [&](const BoundArgument* argument) {
        return KernelArgument{argument->parameter.name, argument->typedIn(setup)};
    });
    for (const std::size_t index : bound.surplus)
        arguments.push_back(setup.arguments[index]);
    if (row >= arguments.size())
        return;
    const KernelArgument typed = parseKernelArgument(text);
    arguments[row].value = typed.value;
    if (kernel.parameters.empty() && !typed.name.empty())
        arguments[row].name = typed.name;

    const auto isBlank = [](const KernelArgument& argument) { return argument.value.empty(); };
    // Without the driver's names, a name of the user's goes by its position, so blanks before it stay.
    if (!kernel.parameters.empty())
        std::erase_if(arguments, isBlank);
    while (!arguments.empty() && isBlank(arguments.back()))
        arguments.pop_back();
    setup.arguments = std::move(arguments);
}

void overrideArgument(KernelSetup& setup, KernelArgument argument, std::size_t position) {
    std::vector<KernelArgument>& arguments = setup.arguments;
    if (argument.name.empty() && position != arguments.size())
        argument.name = std::to_string(position);
    const auto same = std::ranges::find_if(arguments, [&](const KernelArgument& other) {
        return !other.name.empty() && other.name == argument.name;
    });
    (same == arguments.end() ? arguments.emplace_back() : *same) = std::move(argument);
}

} // namespace clgauge
