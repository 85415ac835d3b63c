#include "layer/host/surroundings.h"

#include "recording/log/log_format.h"

#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <unistd.h>
#endif

namespace clgauge::layer {

std::filesystem::path recordingFolder() {
    const std::string folder = variable(logged::folderVariable);
    return std::u8string(folder.begin(), folder.end());
}

#ifdef _WIN32

namespace {

constexpr DWORD longestWideText = 32768;

std::string fromWide(std::wstring_view wide) {
    std::string text(wide.size() * 3, '\0');
    text.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                            static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

} // namespace

std::string variable(const char* name) {
    const std::string_view narrow = name;
    std::wstring value(longestWideText, L'\0');
    value.resize(GetEnvironmentVariableW(std::wstring(narrow.begin(), narrow.end()).c_str(), value.data(),
                                         longestWideText));
    return fromWide(value);
}

std::uint64_t processId() {
    return GetCurrentProcessId();
}

std::string processName() {
    std::wstring path(longestWideText, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longestWideText));
    return fromWide(path.substr(path.find_last_of(L"\\/") + 1));
}

void keepLoaded(const void* address) {
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       static_cast<LPCWSTR>(address), &library);
}

#else

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::uint64_t processId() {
    return static_cast<std::uint64_t>(getpid());
}

std::string processName() {
#ifdef __linux__
    // Not the name that it was called by, which a program may overwrite with anything.
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).filename().string();
#else
    return getprogname();
#endif
}

void keepLoaded(const void* address) {
    if (Dl_info library{}; dladdr(address, &library) != 0)
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

#endif

} // namespace clgauge::layer
