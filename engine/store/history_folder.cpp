#include "store/history_folder.h"

#include "system/files/utf8_path.h"
#include "system/system_text.h"

#include <uv.h>

namespace clgauge {
namespace {

std::filesystem::path userDataFolder() {
#if defined(_WIN32)
    return pathFromUtf8(systemVariable("LOCALAPPDATA"));
#elif defined(__APPLE__)
    return pathFromUtf8(systemText(uv_os_homedir)) / "Library/Application Support";
#else
    const std::filesystem::path chosen = pathFromUtf8(systemVariable("XDG_DATA_HOME"));
    return chosen.is_absolute() ? chosen : pathFromUtf8(systemText(uv_os_homedir)) / ".local/share";
#endif
}

} // namespace

std::filesystem::path historyFolder() {
    std::error_code ignored;
    if (const std::filesystem::path chosen = pathFromUtf8(systemVariable("CLGAUGE_HISTORY")); !chosen.empty())
        return std::filesystem::absolute(chosen, ignored);
    const std::filesystem::path data = userDataFolder();
    return data.is_absolute() ? data / "clgauge" / "history" : std::filesystem::path();
}

} // namespace clgauge
