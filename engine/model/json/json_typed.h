#pragma once

// Reads JSON that people type, where a key that nothing reads is a typing error and not a newer field.

#include "model/json/json_mapping.h"

#include <string_view>
#include <vector>

namespace clgauge::json {

/// Throws Mismatch for the first key of the object that is not known, and names the nearest one that is.
void refuseUnknownKeys(const Json& object, const std::vector<std::string_view>& known);

template <class Value>
void tidy(Json& json, const std::vector<std::string_view>& otherKeys = {});

template <class Value>
void tidyAt(Json& json, std::string_view step) {
    try {
        tidy<Value>(json);
    } catch (Mismatch& mismatch) {
        mismatch.path.insert(0, "/" + std::string(step));
        throw;
    }
}

/// The visitor of a field list that tidies each member.
struct Tidier {
    Json& object;
    std::vector<std::string_view> keys;

    template <class Value>
    void required(const char* key, const Value& /*value*/) {
        keys.emplace_back(key);
        for (auto& [name, member] : object.get_ref<Json::object_t&>()) {
            if (name == key && !member.is_null())
                tidyAt<Value>(member, key);
        }
    }
    void plain(const char* key, const auto& value) { required(key, value); }
    void sparse(const char* key, const auto& value) { required(key, value); }
};

/// Gives a number where text belongs its quotes, and a lone item where a list belongs its brackets. Refuses
/// the keys and words that decode() lets pass.
template <class Value>
void tidy(Json& json, const std::vector<std::string_view>& otherKeys) {
    if constexpr (std::is_same_v<Value, std::string>) {
        if (json.is_number())
            json = dump(json);
    } else if constexpr (isAmong<Value, QueueMode, LocalSizeRequest>) {
        tidy<std::string>(json);
        Value value;
        decode(json, value);
        if constexpr (std::is_same_v<Value, QueueMode>)
            expect(isKnown(value.unknown), "should be in-order, out-of-order, multi:N or command-buffer");
        else
            expect(isKnown(value.choice), "should be auto, driver, sweep, or a size such as 64 or 16x16");
    } else if constexpr (Optional<Value>) {
        tidy<typename Value::value_type>(json);
    } else if constexpr (List<Value>) {
        if (!json.is_array())
            json = Json::array({json});
        for (std::size_t index = 0; index < json.size(); ++index)
            tidyAt<typename Value::value_type>(json[index], std::to_string(index));
    } else if constexpr (requires(Tidier tidier, Value value) { fields(tidier, value); }) {
        expect(json.is_object(), "should be an object");
        Tidier tidier{json, otherKeys};
        Value value;
        fields(tidier, value);
        refuseUnknownKeys(json, tidier.keys);
    }
}

/// `otherKeys` are those of the outermost object that the caller reads itself.
template <class Value>
void decodeStrictly(Json json, Value& value, const std::vector<std::string_view>& otherKeys) {
    tidy<Value>(json, otherKeys);
    decode(json, value);
}

} // namespace clgauge::json
