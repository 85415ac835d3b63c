#include "system/drivers/driver_obstacles.h"

#include "system/files/utf8_path.h"
#include "system/system_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

#ifdef __linux__
#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace clgauge {
namespace {

struct WorkFolder {
    std::string_view role;
    std::filesystem::path path;
    std::string_view variable; ///< That moves it.
};

std::filesystem::path folderIn(const char* variable) {
    return pathFromUtf8(systemVariable(variable));
}

WorkFolder cacheFolder() {
    constexpr std::string_view role = "cache folder";
    if (const auto own = folderIn("POCL_CACHE_DIR"); !own.empty())
        return {role, own, "POCL_CACHE_DIR"};
    std::filesystem::path caches = folderIn("XDG_CACHE_HOME");
    if (caches.empty() && !folderIn("HOME").empty())
        caches = folderIn("HOME") / ".cache";
    // PoCL cannot do without its cache, and one run under sudo leaves that to root.
    const std::filesystem::path pocl = caches / "pocl";
    std::error_code ignored;
    return {role, !caches.empty() && std::filesystem::exists(pocl, ignored) ? pocl / "kcache" : caches,
            "XDG_CACHE_HOME"};
}

WorkFolder temporaryFolder() {
#ifdef _WIN32
    constexpr const char* variable = "TMP";
    const std::filesystem::path usual;
#else
    constexpr const char* variable = "TMPDIR";
    const std::filesystem::path usual = "/tmp";
#endif
    return {"temporary folder", folderIn(variable).empty() ? usual : folderIn(variable), variable};
}

// By writing, since permissions tell nothing of quotas. A driver would make a folder that is missing.
std::error_code tryWriting(std::filesystem::path folder) {
    // A compiler's headers and intermediate files take this much.
    constexpr std::uintmax_t leastRoom = 8 << 20;
    std::error_code ignored;
    folder = std::filesystem::absolute(folder, ignored);
    while (!std::filesystem::exists(folder, ignored) && folder.has_relative_path())
        folder = folder.parent_path();
    const std::filesystem::path file = folder / fmt::format(".clgauge-{:x}", std::random_device()());
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    if (stream) {
        stream << std::string(16384, 'x');
        stream.close();
    }
    const std::error_code error(stream ? 0 : errno, std::generic_category());
    std::filesystem::remove(file, ignored);
    const std::filesystem::space_info space = std::filesystem::space(folder, ignored);
    if (!error && space.capacity > 0 && space.available < leastRoom)
        return std::make_error_code(std::errc::no_space_on_device);
    return error;
}

#ifdef __linux__
// The start of their names. Of several GPUs, a scheduler hides those of other jobs on purpose.
constexpr auto deviceFileKinds = std::to_array<std::string_view>(
    {"kfd", "dri/renderD", "nvidiactl", "nvidia-uvm", "nvidia", "mali", "kgsl-3d", "dxg"});

std::vector<std::filesystem::path> deviceFilesLike(const std::filesystem::path& start) {
    const std::string stem = start.filename().string();
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(start.parent_path(), ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(stem) && name.find_first_not_of("0123456789", stem.size()) == std::string::npos)
            files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}
#endif

} // namespace

// By opening, since permissions tell nothing of a container's or a job's rules.
bool isDeviceFileDenied([[maybe_unused]] const std::filesystem::path& file) {
#ifdef __linux__
    const int descriptor = open(file.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == EACCES || errno == EPERM;
    close(descriptor);
#endif
    return false;
}

std::string wayToOpenDeviceFile(const std::filesystem::path& file) {
#ifdef __linux__
    if (eaccess(file.c_str(), R_OK | W_OK) == 0)
        return "The GPU is withheld from this job or container: ask for it when you start one.";
    struct stat status {};
    if (stat(file.c_str(), &status) == 0 && (status.st_mode & S_IWGRP) != 0 && status.st_gid != 0) {
        const group* owner = getgrgid(status.st_gid);
        return fmt::format("Join the group of {} (sudo usermod -aG {} $USER), and log in again.",
                           file.string(), owner ? owner->gr_name : std::to_string(status.st_gid));
    }
#endif
    return fmt::format("Ask the administrator for read and write access to {}.", toUtf8(file));
}

std::vector<Finding> folderObstacles() {
    std::vector<Finding> findings;
    for (const auto& [role, path, variable] : {cacheFolder(), temporaryFolder()}) {
        const std::error_code error = path.empty() ? std::error_code() : tryWriting(path);
        if (!error)
            continue;
        const bool full = error == std::errc::no_space_on_device;
        findings.push_back(
            {.kind = std::string(folderUnwritable),
             .message = fmt::format(
                 "The {} \"{}\" cannot be written ({}). A driver that compiles kernels there then "
                 "lists no device, or fails.",
                 role, toUtf8(path), error.message()),
             .advice = fmt::format("{} the drivers' {}{}, or set {} to another.",
                                   full ? "Free some disk space for" : "Make", role, full ? "" : " writable",
                                   variable)});
    }
    return findings;
}

std::vector<Finding> deviceFileObstacles([[maybe_unused]] const std::filesystem::path& devices) {
    std::vector<Finding> findings;
#ifdef __linux__
    for (const std::string_view kind : deviceFileKinds) {
        const std::vector<std::filesystem::path> files = deviceFilesLike(devices / kind);
        if (!files.empty() && std::all_of(files.begin(), files.end(), isDeviceFileDenied))
            findings.push_back({.kind = "device-file-denied",
                                .message = fmt::format(
                                    "This user may not open {}, so a driver that needs it lists no device.",
                                    files.front().string()),
                                .advice = wayToOpenDeviceFile(files.front())});
    }
#endif
    return findings;
}

} // namespace clgauge
