#include "system/machine/device_turn.h"

#include "system/files/file_calls.h"
#include "system/files/utf8_path.h"
#include "text/digest.h"

#include <cerrno>

namespace clgauge {
namespace {

// The file stays, empty, since a run that waits would not notice a new one of its name. Each user has a
// temporary folder of their own, so that would not do.
uv_file openTurnFile(const std::filesystem::path& root, const std::string& hardware) {
#ifdef _WIN32
    const std::filesystem::path& folder = root;
#else
    const std::filesystem::path folder = root / "tmp";
#endif
    const std::string path = toUtf8(folder / ("clgauge-" + digestOf(hardware) + ".turn"));
    // Anybody may have put something else there. Reading is enough for a lock.
    constexpr int flags = UV_FS_O_RDONLY | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK;
    constexpr int readableByAll = 0644;
    const uv_file made =
        callFs(uv_fs_open, path.c_str(), flags | UV_FS_O_CREAT | UV_FS_O_EXCL, readableByAll);
    if (made < 0)
        return callFs(uv_fs_open, path.c_str(), flags, 0);
    // Whatever the umask.
    callFs(uv_fs_fchmod, made, readableByAll);
    return made;
}

} // namespace

DeviceTurn::DeviceTurn(const std::filesystem::path& root, const std::string& hardware)
    : file_(openTurnFile(root, hardware)) {}

DeviceTurn::~DeviceTurn() {
    if (file_ >= 0)
        callFs(uv_fs_close, file_);
}

bool DeviceTurn::tryToTake() const {
    if (file_ < 0 || tryLock(file_))
        return true;
        // A file system without locks must not keep a run waiting for ever.
#ifdef _WIN32
    return GetLastError() != ERROR_LOCK_VIOLATION;
#else
    return errno != EWOULDBLOCK;
#endif
}

} // namespace clgauge
