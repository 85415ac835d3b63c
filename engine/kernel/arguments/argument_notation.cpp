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
        notation.written = notation.written || word == "write_only" || word == "read_write";
        if (word == "const" || word == "read_only")
            notation.readOnly = true;
        else if (word == "write_only" || word == "read_write")
            notation.writeOnly = word == "write_only";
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

// What stands before the length or the contents. Returns whether it is understood.
bool readHead(std::string_view head, bool alone, ArgumentNotation& notation) {
    const auto takeWord = [&](std::string_view word) {
        const bool found = head.substr(0, head.find(' ')) == word;
        head = found ? trimmed(head.substr(word.size())) : head;
        return found;
    };
    if (const ImageType* image = findImageType(head.substr(0, head.find(' ')));
        image && takeWord(image->name)) {
        notation.space = ParameterKind::Image;
        notation.imageType = image;
    } else if (takeWord("sampler_t")) {
        notation.space = ParameterKind::Sampler;
    }
    // By itself it is the name of a scalar.
    notation.raw = !alone && takeWord("bytes");
    notation.format = parseImageFormat(head);
    if (!notation.raw)
        notation.type = parseElementType(head.substr(0, head.size() - (head.ends_with('*') ? 1 : 0)));
    return head.empty() || notation.type || notation.format;
}

void readContents(std::string_view text, ArgumentNotation& notation) {
    constexpr std::string_view same = "same:";
    if (text.starts_with(same))
        notation.sameAs = trimmed(text.substr(same.size()));
    else
        notation.contents = text == "NULL" ? "null" : text;
}

} // namespace

ArgumentNotation parseArgumentNotation(std::string_view text) {
    ArgumentNotation notation;
    text = withoutQualifiers(text, notation);
    const std::size_t end = text.find_first_of("[:@");
    const std::string_view head = trimmed(text.substr(0, end));
    if (!readHead(head, end == std::string_view::npos, notation)) {
        if ((end != std::string_view::npos && head != "random" && head != "same") || notation.imageType)
            throw InputError(fmt::format("The type \"{}\" is not supported. Use a built-in scalar or vector "
                                         "type such as float4, an image's format such as rgba_unorm_int8, or "
                                         "bytes. A struct needs none.",
                                         head));
        readContents(text, notation);
        return notation;
    }

    std::string_view rest = end == std::string_view::npos ? "" : text.substr(end);
    notation.array = head.ends_with('*') || notation.space || rest.starts_with('[');
    if (rest.starts_with('[')) {
        const std::size_t close = rest.find(']');
        if (close == std::string_view::npos)
            throw InputError(fmt::format("\"{}\" lacks the ] after its length.", text));
        notation.length = trimmed(rest.substr(1, close - 1));
        rest = trimmed(rest.substr(close + 1));
    }
    readContents(trimmed(rest.substr(rest.starts_with(':') ? 1 : 0)), notation);
    return notation;
}

} // namespace clgauge
