#include "model/json_mapping.h"

#include <fmt/core.h>

#include <cmath>

namespace clgauge::json {
namespace {

constexpr int deepestNesting = 32;

// The parser keeps its own stack, but copying a value recurses. Counting brackets first also refuses a
// pathological file at once.
void refuseDeepNesting(std::string_view text) {
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '"')
            inString = !inString;
        else if (inString)
            at += character == '\\' ? 1 : 0;
        else if (character == ']' || character == '}')
            --depth;
        else if ((character == '[' || character == '{') && ++depth > deepestNesting)
            throw InputError(fmt::format("it nests deeper than the limit of {} levels", deepestNesting));
    }
}

template <class Parser, class Value>
void decodeText(const Json& json, Value& value, Parser parser) {
    std::string text;
    decode(json, text);
    try {
        value = parser(text);
    } catch (const InputError&) {
        throw Mismatch{"is not a known name"};
    }
}

} // namespace

Json parse(std::string_view text, const Json::parser_callback_t& filter) {
    refuseDeepNesting(text);
    try {
        return Json::parse(text, filter);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size())
            throw InputError(text.empty() ? "it is empty" : "it ends too early, as if cut short");
        throw InputError(fmt::format("it is not JSON in UTF-8 (see byte {})", error.byte));
    } catch (const Json::out_of_range&) {
        throw InputError("it holds a number that is out of range");
    }
}

std::string dump(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void expect(bool condition, const char* problem) {
    if (!condition)
        throw Mismatch{problem};
}

// Tools that hold every number as a double write 1e9 or 5.0 for what was a whole number.
std::int64_t wholeNumber(const Json& json) {
    expect(json.is_number(), "should be a whole number");
    const auto number = json.get<double>();
    // Half the range, so that the difference of two timestamps cannot overflow.
    expect(std::abs(number) < 0x1p62, "is out of range");
    expect(number == std::trunc(number), "should be a whole number");
    return json.get<std::int64_t>();
}

Json encode(const std::string& text) {
    return text;
}

Json encode(const Parameter& parameter) {
    return std::visit([](const auto& value) { return Json(value); }, parameter);
}

Json encode(const PropertyValue& value) {
    return std::visit(
        []<class Held>(const Held& held) {
            if constexpr (std::is_same_v<Held, std::monostate>)
                return Json();
            else
                return Json(held);
        },
        value);
}

Json encode(QueueMode mode) {
    return toString(mode);
}

Json encode(const LocalSizeRequest& request) {
    return toString(request);
}

void decode(const Json& json, std::string& text) {
    expect(json.is_string(), "should be text");
    text = json.get<std::string>();
}

void decode(const Json& json, Parameter& parameter) {
    if (json.is_string())
        parameter = json.get<std::string>();
    else
        parameter = wholeNumber(json);
}

void decode(const Json& json, PropertyValue& value) {
    if (json.is_boolean())
        value = json.get<bool>();
    else if (json.is_string())
        value = json.get<std::string>();
    else if (json.is_number_float() && json.get<double>() >= 0x1p62)
        value = json.get<double>() < 0x1p64 ? json.get<std::uint64_t>() : UINT64_MAX;
    else if (!json.is_array())
        decode(json, value.emplace<std::uint64_t>());
    else if (!json.empty() && json.front().is_number())
        decode(json, value.emplace<std::vector<std::uint64_t>>());
    else
        decode(json, value.emplace<std::vector<std::string>>());
}

void decode(const Json& json, QueueMode& mode) {
    decodeText(json, mode, parseQueueMode);
}

void decode(const Json& json, LocalSizeRequest& request) {
    decodeText(json, request, parseLocalSizeRequest);
}

} // namespace clgauge::json
