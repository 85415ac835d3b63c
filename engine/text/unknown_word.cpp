#include "text/unknown_word.h"

#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <string>

namespace clgauge {
namespace {

constexpr std::size_t longestUnknownWord = 200;
constexpr std::size_t mostUnknownWords = 1000;

struct UnknownWords {
    std::mutex guard;
    std::deque<std::string> words; ///< A deque, so that growing moves none of them.
};

UnknownWords& unknownWords() {
    static UnknownWords all;
    return all;
}

} // namespace

int numberUnknownWord(std::string_view word) {
    if (word.size() > longestUnknownWord)
        throw InputError(fmt::format("is longer than the limit of {} bytes for a name", longestUnknownWord));
    auto& [guard, words] = unknownWords();
    const std::scoped_lock lock(guard);
    const auto index = static_cast<std::size_t>(std::find(words.begin(), words.end(), word) - words.begin());
    if (index == mostUnknownWords)
        throw InputError(fmt::format("passes the limit of {} unknown names", mostUnknownWords));
    if (index == words.size())
        words.emplace_back(word);
    return firstUnknownWord + static_cast<int>(index);
}

std::string_view unknownWord(int number) {
    auto& [guard, words] = unknownWords();
    const std::scoped_lock lock(guard);
    return words.at(static_cast<std::size_t>(number - firstUnknownWord));
}

} // namespace clgauge
