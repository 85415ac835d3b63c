#include "supervisor/kernels/oclgrind.h"

#include "system/files/utf8_path.h"
#include "system/system_text.h"
#include "text/strings.h"

namespace clgauge {

std::optional<std::filesystem::path> findOclgrind() {
#if defined(_WIN32)
    constexpr char separator = ';';
    constexpr const char* program = "oclgrind.exe";
    constexpr const char* library = "oclgrind-rt-icd.dll";
#elif defined(__APPLE__)
    constexpr char separator = ':';
    constexpr const char* program = "oclgrind";
    constexpr const char* library = "liboclgrind-rt-icd.dylib";
#else
    constexpr char separator = ':';
    constexpr const char* program = "oclgrind";
    constexpr const char* library = "liboclgrind-rt-icd.so";
#endif
    const std::string path = systemVariable("PATH");
    for (const std::string_view folder : split(path, separator)) {
        std::error_code ignored;
        const std::filesystem::path found =
            std::filesystem::canonical(pathFromUtf8(folder) / program, ignored);
        if (found.empty() || !pathFromUtf8(folder).is_absolute())
            continue;
        for (const char* place : {"lib/oclgrind", "lib", "lib64"}) {
            std::filesystem::path driver = found.parent_path().parent_path() / place / library;
            if (std::filesystem::is_regular_file(driver, ignored))
                return driver;
        }
    }
    return std::nullopt;
}

} // namespace clgauge
