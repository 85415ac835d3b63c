#include "model/json/json_mapping.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace clgauge::json {
namespace {

// Tools that hold every number as a double round the largest answers, such as SIZE_MAX, up to 2^64.
std::uint64_t propertyNumber(const Json& json) {
    std::uint64_t number = UINT64_MAX;
    if (!json.is_number_float() || json.get<double>() < 0x1p62)
        decode(json, number);
    else if (json.get<double>() < 0x1p64)
        number = json.get<std::uint64_t>();
    return number;
}

template <class Parser, class Value, class Unknown>
void decodeText(const Json& json, Value& value, Parser parser, Unknown unknown) {
    std::string text;
    decode(json, text);
    try {
        value = parser(text);
    } catch (const InputError&) {
        value = unknown(keepUnknown(text));
    }
}

} // namespace

std::string dump(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const Json* memberOf(const Json& object, std::string_view key) {
    const auto* members = object.get_ptr<const Json::object_t*>();
    if (!members)
        return nullptr;
    const auto found = std::find_if(members->rbegin(), members->rend(),
                                    [&](const auto& member) { return member.first == key; });
    return found == members->rend() ? nullptr : &found->second;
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

int keepUnknown(std::string_view word) {
    expect(!word.empty(), "is empty");
    try {
        return numberUnknownWord(word);
    } catch (const InputError& error) {
        throw Mismatch{error.what()};
    }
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
    else if (!json.is_array())
        value = propertyNumber(json);
    else if (json.empty() || !json.front().is_number())
        decode(json, value.emplace<std::vector<std::string>>());
    else
        std::transform(json.begin(), json.end(),
                       std::back_inserter(value.emplace<std::vector<std::uint64_t>>()), propertyNumber);
}

void decode(const Json& json, QueueMode& mode) {
    decodeText(json, mode, parseQueueMode, [](int word) { return QueueMode{.unknown = word}; });
}

void decode(const Json& json, LocalSizeRequest& request) {
    decodeText(json, request, parseLocalSizeRequest,
               [](int word) { return LocalSizeRequest{static_cast<LocalSizeChoice>(word)}; });
}

} // namespace clgauge::json
