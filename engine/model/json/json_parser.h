#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace clgauge::json {

using Json = nlohmann::ordered_json;

/// One step of the way from a document's root to a value.
struct PathStep {
    bool inList = false;
    std::size_t index = 0; ///< Among the list's items or the object's members.
    std::string key;       ///< Empty in a list.
};

/// Is shown each item of a list as soon as it is whole. One that it takes stays out of the document.
using ItemTaker = std::function<bool(std::span<const PathStep> path, const Json& item)>;

/// Takes linear time. An object keeps all members of a repeated key. Throws InputError for text that is not
/// JSON in UTF-8, that nests deeper than any document of ours, or that leaves too many values untaken.
Json parse(std::string_view text, const ItemTaker& take = nullptr);

} // namespace clgauge::json
