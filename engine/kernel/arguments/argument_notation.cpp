#include "kernel/arguments/argument_notation.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

std::string_view withoutQualifiers(std::string_view text, ArgumentNotation& notation) {
    while (true) {
        text = trimmed(text);
        const std::size_t space = text.find(' ');
        std::string_view word = text.substr(0, space);
        word.remove_prefix(word.starts_with("__") ? 2 : 0);
        // "global * 2" is an expression.
        if (space == std::string_view::npos || trimmed(text.substr(space)).find_first_of("+-*/") == 0)
            return text;
        if (word == "const")
            notation.readOnly = true;
        else if (word == "global")
            notation.space = ParameterKind::Global;
        else if (word == "constant")
            notation.space = ParameterKind::Constant;
        else if (word == "local")
            notation.space = ParameterKind::Local;
        else
            return text;
        text.remove_prefix(space);
    }
}

} // namespace

ArgumentNotation parseArgumentNotation(std::string_view text) {
    ArgumentNotation notation;
    text = withoutQualifiers(text, notation);
    const std::size_t end = text.find_first_of("[:@");
    std::string_view head = trimmed(text.substr(0, end));
    const bool pointer = head.ends_with('*');
    notation.type = parseElementType(head.substr(0, head.size() - (pointer ? 1 : 0)));
    if (!notation.type && !head.empty()) {
        if (end != std::string_view::npos && head != "random")
            throw InputError(fmt::format("The type \"{}\" is not supported. Use a built-in scalar or vector "
                                         "type, such as int or float4.",
                                         head));
        notation.contents = text;
        return notation;
    }

    std::string_view rest = end == std::string_view::npos ? "" : text.substr(end);
    notation.array = pointer || notation.space || rest.starts_with('[');
    if (rest.starts_with('[')) {
        const std::size_t close = rest.find(']');
        if (close == std::string_view::npos)
            throw InputError(fmt::format("\"{}\" lacks the ] after its length.", text));
        notation.length = trimmed(rest.substr(1, close - 1));
        rest = trimmed(rest.substr(close + 1));
    }
    notation.contents = trimmed(rest.substr(rest.starts_with(':') ? 1 : 0));
    return notation;
}

} // namespace clgauge
