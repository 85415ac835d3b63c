#include "kernel/code/parameter_names.h"

#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge {

std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '_' || (at > 0 && name[at - 1] >= 'a' && name[at] < 'a'))
            words.emplace_back();
        if (name[at] != '_')
            words.back() += lowerCase(name.substr(at, 1));
    }
    std::erase(words, "");
    return words;
}

bool nameHasWord(std::string_view name, std::string_view words) {
    const std::vector<std::string> own = wordsOfName(name);
    const std::vector<std::string_view> wanted = split(words, ' ');
    return std::find_first_of(own.begin(), own.end(), wanted.begin(), wanted.end(),
                              [](const std::string& word, std::string_view other) {
                                  return other.size() < 4 ? word == other : word.ends_with(other);
                              }) != own.end();
}

bool nameIsOneOf(std::string_view name, std::string_view names) {
    std::string plain = lowerCase(name);
    std::erase(plain, '_');
    return contains(split(names, ' '), plain);
}

} // namespace clgauge
