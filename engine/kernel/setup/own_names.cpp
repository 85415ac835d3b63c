#include "kernel/setup/own_names.h"

namespace clgauge {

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
