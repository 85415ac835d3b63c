#include "store/history_folder.h"

#include "system/files/utf8_path.h"

#include <uv.h>

#include <string>

namespace clgauge {
namespace {

/// Through libuv, which gives UTF-8 on Windows too. Empty where the query fails.
template <class Query>
std::filesystem::path pathFromSystem(const Query& query) {
    std::string text(std::size_t{1} << 15U, '\0');
    std::size_t size = text.size();
    return pathFromUtf8(query(text.data(), &size) == 0 ? text.substr(0, size) : "");
}

std::filesystem::path pathInVariable(const char* name) {
    return pathFromSystem([name](char* text, std::size_t* size) { return uv_os_getenv(name, text, size); });
}

std::filesystem::path userDataFolder() {
#if defined(_WIN32)
    return pathInVariable("LOCALAPPDATA");
#elif defined(__APPLE__)
    return pathFromSystem(uv_os_homedir) / "Library/Application Support";
#else
    const std::filesystem::path chosen = pathInVariable("XDG_DATA_HOME");
    return chosen.is_absolute() ? chosen : pathFromSystem(uv_os_homedir) / ".local/share";
#endif
}

} // namespace

std::filesystem::path historyFolder() {
    std::error_code ignored;
    if (const std::filesystem::path chosen = pathInVariable("CLGAUGE_HISTORY"); !chosen.empty())
        return std::filesystem::absolute(chosen, ignored);
    const std::filesystem::path data = userDataFolder();
    return data.is_absolute() ? data / "clgauge" / "history" : std::filesystem::path();
}

} // namespace clgauge
