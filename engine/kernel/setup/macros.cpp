#include "kernel/setup/macros.h"

#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace clgauge {

std::vector<Define> combinationOf(const KernelSetup& setup, std::size_t index) {
    std::vector<Define> picked = setup.defines;
    for (std::size_t at = picked.size(); at-- > 0;) {
        std::vector<std::string>& values = picked[at].values;
        if (values.empty())
            values = {"1"};
        const std::size_t count = values.size();
        values = {std::string(values[index % count])};
        index /= count;
    }
    return picked;
}

std::string combinationName(const KernelSetup& setup, std::size_t index) {
    const std::vector<Define> picked = combinationOf(setup, index);
    std::string name;
    for (std::size_t at = 0; at < picked.size(); ++at) {
        if (setup.defines[at].values.size() > 1)
            name += (name.empty() ? "" : " ") + toString(picked[at]);
    }
    return name;
}

std::size_t combinationNamed(const KernelSetup& setup, std::string_view name) {
    std::size_t index = 0;
    for (const Define& define : setup.defines) {
        if (define.values.size() < 2)
            continue;
        name.remove_prefix(std::min(define.name.size() + 1, name.size()));
        // One value may start as another does, as "unsigned" and "unsigned char".
        std::optional<std::size_t> chosen;
        for (std::size_t place = 0; place < define.values.size(); ++place) {
            const std::string& value = define.values[place];
            if (name.starts_with(value) && (name.size() == value.size() || name[value.size()] == ' ') &&
                (!chosen || value.size() > define.values[*chosen].size()))
                chosen = place;
        }
        index = index * define.values.size() + chosen.value_or(0);
        name.remove_prefix(std::min(define.values[chosen.value_or(0)].size() + 1, name.size()));
    }
    return index;
}

Define parseDefine(std::string_view text) {
    const std::size_t equals = text.find('=');
    Define define{std::string(trimmed(text.substr(0, equals)))};
    const std::string name = lowerCase(split(define.name, '(').front());
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") != std::string::npos ||
        name.front() <= '9' || text.find_first_of("\r\n") != std::string_view::npos)
        throw InputError(
            fmt::format("\"{}\" does not define a macro. Use NAME, NAME=VALUE or NAME=8,16,32.", text));
    if (equals == std::string_view::npos)
        return define;

    const std::string list = std::string(text.substr(equals + 1)) + ',';
    int depth = 0;
    for (std::size_t start = 0, at = 0; at < list.size(); ++at) {
        depth += list[at] == '(' || list[at] == '{' ? 1 : list[at] == ')' || list[at] == '}' ? -1 : 0;
        if (list[at] != ',' || (depth > 0 && at + 1 < list.size()))
            continue;
        const std::string value(trimmed(std::string_view(list).substr(start, at - start)));
        const bool strayComma = value.empty() && list.size() > 1;
        if (!strayComma)
            addOnce(define.values, value);
        start = at + 1;
    }
    return define;
}

std::string toString(const Define& define) {
    return fmt::format("{}{}{}", define.name, define.values.empty() ? "" : "=",
                       fmt::join(define.values, ","));
}

} // namespace clgauge
