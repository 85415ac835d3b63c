#include "model/spec/opencl_version.h"

#include "text/strings.h"

namespace clgauge {
namespace {

bool skip(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

} // namespace

std::optional<OpenClVersion> parseOpenClVersion(std::string_view text) {
    if (!skip(text, "OpenCL "))
        return std::nullopt;
    skip(text, "C ");
    // One digit on each side: the version decides which entry points are safe to call, so a number
    // that no OpenCL has had must not unlock any.
    if (text.size() < 3 || !isDigit(text[0]) || text[0] == '0' || text[1] != '.' || !isDigit(text[2]))
        return std::nullopt;
    if (text.size() > 3 && isDigit(text[3]))
        return std::nullopt;
    return OpenClVersion{text[0] - '0', text[2] - '0'};
}

} // namespace clgauge
