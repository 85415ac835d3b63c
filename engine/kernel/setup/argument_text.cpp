#include "kernel/setup/argument_text.h"

#include "text/strings.h"

namespace clgauge {

KernelArgument parseKernelArgument(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || text.find('@') < equals)
        return {"", std::string(trimmed(text))};
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

std::string toString(const KernelArgument& argument) {
    return argument.name.empty() ? argument.value : argument.name + '=' + argument.value;
}

std::string_view dataFileOf(const KernelArgument& argument) {
    const std::size_t sign = argument.value.find('@');
    return sign == std::string::npos ? std::string_view() : std::string_view(argument.value).substr(sign + 1);
}

std::string withOwnNames(std::string_view text) {
    constexpr std::string_view prefix = "_cl_";
    std::string own(text);
    for (std::size_t at = own.find(prefix); at < own.find('@'); at = own.find(prefix, at + 1)) {
        if (at == 0 || std::string_view("+-*/([:,. ").find(own[at - 1]) != std::string_view::npos)
            own.erase(at, prefix.size());
    }
    return own;
}

} // namespace clgauge
