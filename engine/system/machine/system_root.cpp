#include "system/machine/system_root.h"

#include "system/files/utf8_path.h"
#include "system/system_text.h"

namespace clgauge {

std::filesystem::path systemRoot() {
    if (const std::string chosen = systemVariable("CLGAUGE_SYSTEM_ROOT"); !chosen.empty())
        return pathFromUtf8(chosen);
#ifdef _WIN32
    return pathFromUtf8(systemVariable("ProgramData"));
#else
    return "/";
#endif
}

} // namespace clgauge
