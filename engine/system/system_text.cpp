#include "system/system_text.h"

#include <uv.h>

namespace clgauge {

std::string systemText(const std::function<int(char*, std::size_t*)>& query) {
    // Linux allows a variable this much, and the others less.
    std::string text(std::size_t{128} << 10U, '\0');
    std::size_t size = text.size();
    return query(text.data(), &size) == 0 ? text.substr(0, size) : "";
}

std::string systemVariable(const char* name) {
    return systemText([name](char* text, std::size_t* size) { return uv_os_getenv(name, text, size); });
}

} // namespace clgauge
