#include "kernel/arguments/argument_binder.h"

#include "kernel/code/kernel_code.h"
#include "text/figures.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

// How many of the argument's elements make one of the parameter's own.
double elementsInOwn(const BoundArgument& argument) {
    const std::optional<ElementType> own = parseElementType(argument.parameter.type);
    const std::size_t bytes =
        own && argument.parameter.structBytes == 0 ? own->bytes() : argument.parameter.structBytes;
    return bytes == 0 ? 1 : static_cast<double>(bytes) / static_cast<double>(argument.elementBytes());
}

// Where the bytes make no whole number of the parameter's elements, they are the elements.
void takeAsBytes(BoundArgument& argument) {
    if (std::ranges::any_of(argument.members, [](auto& member) { return member.given.has_value(); }))
        throw InputError(fmt::format("Its fields are set, but its length is no multiple of the struct's {}.",
                                     formatCount(argument.elementBytes(), "byte")));
    argument.type = byteType;
    argument.ofStructs = false;
    argument.members.clear();
}

} // namespace

// A counter that starts anywhere else would index past the end of what it counts.
bool ArgumentBinder::isTally(const KernelParameter& parameter, std::string_view name) {
    return !parameter.readOnly && parameter.kind != ParameterKind::Value &&
           nameHasWord(name.substr(name.rfind('.') + 1), "count counter hist histogram bins sum total");
}

void ArgumentBinder::bindLocal(BoundArgument& argument, const ArgumentNotation& notation) const {
    // Room for a scan's two halves, or for a tile with a border.
    constexpr std::array usual{"2*local", "(local.x+4)*(local.y+4)", "(local.x+2)*(local.y+2)*(local.z+2)"};
    if (!notation.contents.empty() || notation.sameAs)
        throw InputError("Local memory has no contents, only a length, as in [2*local].");
    argument.localLength = notation.length.empty() ? usual.at(global_.size() - 1) : notation.length;
    if (notation.raw)
        takeAsBytes(argument);
    else if (notation.length.empty() && elementsInOwn(argument) > 1 && argument.parameter.structBytes > 0 &&
             !notation.type)
        argument.localLength += fmt::format("*{}", elementsInOwn(argument));
    localBytesOf(argument, bound_.quantities, LocalSize(global_.size(), 16));
    argument.text = fmt::format("local {}[{}]",
                                notation.raw         ? "bytes"
                                : argument.ofStructs ? ""
                                                     : toString(argument.type),
                                argument.localLength);
}

const BufferLengths& ArgumentBinder::lengths() {
    if (!lengths_)
        lengths_.emplace(setup_, kernel_, guesses_, integers_, buffers_);
    return *lengths_;
}

std::size_t ArgumentBinder::usualLength(const BoundArgument& argument) {
    // Devices need only have 64 KiB of constant memory, for all arguments together.
    constexpr std::size_t constantBytes = 16384;
    const std::string& name = argument.parameter.name;
    if (!argument.members.empty() && useOf(argument).single())
        return 1;
    if (argument.parameter.kind == ParameterKind::Constant)
        return std::max({constantBytes / argument.elementBytes(), argument.reach, std::size_t{1}});
    double length = lengths().usual(name) * std::max(elementsInOwn(argument), 1.0);
    if (nameHasWord(name, "hist histogram bins table lut"))
        length = std::max(length, 256.0);
    return evaluateCount(fmt::format("{:.0f}", std::ceil(length)), {});
}

void ArgumentBinder::findReach(BoundArgument& argument) {
    const KernelParameter& parameter = argument.parameter;
    const double needed = lengths().needed(parameter.name, parameter.kind) * elementsInOwn(argument);
    argument.reach = static_cast<std::size_t>(std::clamp(std::ceil(needed), 0.0, 0x1p40));
}

void ArgumentBinder::bindPointer(BoundArgument& argument, const ArgumentNotation& notation) {
    if (!notation.length.empty())
        throw InputError("It has no memory of its own, so it takes no length.");
    argument.null = !notation.sameAs;
    argument.text = notation.sameAs ? "same:" + *notation.sameAs : "null";
    if (notation.sameAs && argument.isBuffer()) {
        findReach(argument);
        argument.count = usualLength(argument);
    }
}

void ArgumentBinder::bindBuffer(BoundArgument& argument, const ArgumentNotation& notation) {
    const KernelParameter& parameter = argument.parameter;
    const bool fromFile = notation.contents.starts_with('@');
    if (!notation.length.empty())
        argument.count = evaluateCount(notation.length, bound_.quantities);
    // A pattern of bytes fills each byte alike.
    if (notation.raw && (argument.count % argument.elementBytes() != 0 || !fromFile))
        takeAsBytes(argument);
    if (notation.raw)
        argument.count /= argument.elementBytes();
    const std::string contents = !notation.contents.empty()           ? notation.contents
                                 : argument.ofStructs                 ? "fields"
                                 : isTally(parameter, parameter.name) ? "zeros"
                                                                      : "random";
    if (!argument.ofStructs || fromFile)
        argument.contents = parseBufferContents(contents, argument.type, bound_.quantities);
    findReach(argument);
    argument.usualCount = notation.length.empty() && !fromFile;
    if (argument.usualCount)
        argument.count = usualLength(argument);
    const std::size_t length = argument.count * (notation.raw ? argument.elementBytes() : 1);
    argument.text = fmt::format("{}{}[{}]:{}", notation.written ? "read_write " : "",
                                notation.raw         ? "bytes"
                                : argument.ofStructs ? ""
                                                     : toString(argument.type),
                                length > 0 ? std::to_string(length) : "", contents);
}

} // namespace clgauge
