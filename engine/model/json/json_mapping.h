#pragma once

// Turns structs into JSON and back from one list of fields each (json_fields.h). Only sources that
// read or write JSON include this: nlohmann/json is slow to compile.

#include "model/json/json_parser.h"
#include "model/names.h"
#include "text/input_error.h"

#include <chrono>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace clgauge::json {

/// A value of the wrong form. The path to it grows as the exception passes through its parents.
struct Mismatch {
    std::string problem;
    std::string path;
};

std::string dump(const Json& json, int indent = -1);

/// The last member of that key, as other readers of JSON take it. Null without one, or without an object.
const Json* memberOf(const Json& object, std::string_view key);

void expect(bool condition, const char* problem);
std::int64_t wholeNumber(const Json& json);

/// numberUnknownWord(), throwing Mismatch.
int keepUnknown(std::string_view word);

Json encode(const std::string& text);
Json encode(const Parameter& parameter);
Json encode(const PropertyValue& value);
Json encode(QueueMode mode);
Json encode(const LocalSizeRequest& request);
void decode(const Json& json, std::string& text);
void decode(const Json& json, Parameter& parameter);
void decode(const Json& json, PropertyValue& value);
void decode(const Json& json, QueueMode& mode);
void decode(const Json& json, LocalSizeRequest& request);

template <class Value>
Json encode(const Value& value);
template <class Value>
void decode(const Json& json, Value& value);

template <class Value>
void decodeAt(const Json& json, Value& value, std::string_view step) {
    try {
        decode(json, value);
    } catch (Mismatch& mismatch) {
        mismatch.path.insert(0, "/" + std::string(step));
        throw;
    }
}

/// The two visitors of a field list. `required` fields must be read, `plain` ones may be missing, and
/// `sparse` ones are also left out when they hold their type's default.
struct Writer {
    Json object = Json::object();

    template <class Value>
    void required(const char* key, const Value& value) {
        object[key] = encode(value);
    }
    template <class Value>
    void plain(const char* key, const Value& value) {
        required(key, value);
    }
    template <class Value>
    void sparse(const char* key, const Value& value) {
        if (!(value == Value{}))
            required(key, value);
    }
};

struct Reader {
    const Json& object;

    template <class Value>
    void required(const char* key, Value& value) const {
        const Json* found = memberOf(object, key);
        if (!found)
            throw Mismatch{"is missing", std::string("/") + key};
        decodeAt(*found, value, key);
    }
    template <class Value>
    void plain(const char* key, Value& value) const {
        const Json* found = memberOf(object, key);
        if (found && !found->is_null())
            decodeAt(*found, value, key);
    }
    template <class Value>
    void sparse(const char* key, Value& value) const {
        plain(key, value);
    }
};

template <class Value>
concept Duration = requires {
    typename Value::period;
};
template <class Value>
concept Optional = requires(Value value) {
    value.has_value();
};
template <class Value>
concept Map = requires {
    typename Value::mapped_type;
};
template <class Value>
concept List = requires(Value value) {
    value.emplace_back();
};

template <class Value>
Json encode(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return value;
    } else if constexpr (std::is_enum_v<Value>) {
        return nameOf(value);
    } else if constexpr (Duration<Value>) {
        return value.count();
    } else if constexpr (Optional<Value>) {
        return value ? encode(*value) : Json();
    } else if constexpr (Map<Value>) {
        Json object = Json::object();
        auto& members = object.get_ref<Json::object_t&>();
        members.reserve(value.size());
        for (const auto& [key, item] : value)
            members.emplace_back(key, encode(item));
        return object;
    } else if constexpr (List<Value>) {
        Json array = Json::array();
        for (const auto& item : value)
            array.push_back(encode(item));
        return array;
    } else {
        if constexpr (std::is_same_v<Value, Result>) {
            if (value.withheld)
                return encode(withoutWithholding(value));
        }
        Writer writer;
        // One field list serves both directions; the writer changes nothing.
        fields(writer, const_cast<Value&>(value));
        return std::move(writer.object);
    }
}

template <class Number>
void decodeNumber(const Json& json, Number& number) {
    if constexpr (std::is_floating_point_v<Number>) {
        expect(json.is_number(), "should be a number");
        number = json.get<Number>();
    } else if (json.is_number_unsigned()) {
        expect(std::in_range<Number>(json.get<std::uint64_t>()), "is out of range");
        number = json.get<Number>();
    } else {
        const std::int64_t whole = wholeNumber(json);
        expect(std::in_range<Number>(whole), "is out of range");
        number = static_cast<Number>(whole);
    }
}

template <class Value>
void decode(const Json& json, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        expect(json.is_boolean(), "should be true or false");
        value = json.get<bool>();
    } else if constexpr (std::is_arithmetic_v<Value>) {
        decodeNumber(json, value);
    } else if constexpr (std::is_enum_v<Value>) {
        std::string name;
        decode(json, name);
        const auto names = namesOf(value);
        const auto found = std::find(names.begin(), names.end(), name);
        expect(found != names.end() || isStored<Value>, "is not a known name");
        value = static_cast<Value>(found == names.end() ? keepUnknown(name) : found - names.begin());
    } else if constexpr (Duration<Value>) {
        value = Value(wholeNumber(json));
    } else if constexpr (Optional<Value>) {
        decode(json, value.emplace());
    } else if constexpr (Map<Value>) {
        expect(json.is_object(), "should be an object");
        for (auto item = json.begin(); item != json.end(); ++item)
            decodeAt(item.value(), value[item.key()], item.key());
    } else if constexpr (List<Value>) {
        expect(json.is_array(), "should be a list");
        value.clear();
        for (std::size_t index = 0; index < json.size(); ++index)
            decodeAt(json[index], value.emplace_back(), std::to_string(index));
    } else {
        expect(json.is_object(), "should be an object");
        Reader reader{json};
        fields(reader, value);
        if constexpr (std::is_same_v<Value, Result>)
            withholdIfUnknown(value);
    }
}

} // namespace clgauge::json
