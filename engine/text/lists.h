#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

// What C++20 lacks for lists. A pointer to a member serves as a function.
namespace clgauge {

/// The list's size where the item is not in it.
std::size_t placeIn(const auto& list, const auto& item) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end(), item) - list.begin());
}

bool contains(const auto& list, const auto& item) {
    return placeIn(list, item) < list.size();
}

template <class Item>
void addOnce(std::vector<Item>& list, const std::type_identity_t<Item>& item) {
    if (!contains(list, item))
        list.push_back(item);
}

/// Null where there is none.
auto* firstWhere(auto& list, const auto& condition) {
    const auto found = std::ranges::find_if(list, condition);
    return found == list.end() ? nullptr : &*found;
}

/// As pointers into the list.
auto allWhere(auto& list, const auto& condition) {
    std::vector<decltype(list.data())> found;
    for (auto& item : list) {
        if (std::invoke(condition, item))
            found.push_back(&item);
    }
    return found;
}

auto mapped(const auto& list, const auto& function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *list.begin()))>> results;
    for (const auto& item : list)
        results.push_back(std::invoke(function, item));
    return results;
}

} // namespace clgauge
