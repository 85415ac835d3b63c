#include "system/files/file_calls.h"

#include "system/files/utf8_path.h"

#include <algorithm>

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace clgauge {

int writeToDisk(uv_file file, std::string_view contents, std::int64_t offset) {
    while (!contents.empty()) {
        const auto size = static_cast<unsigned>(std::min<std::size_t>(contents.size(), 1U << 30U));
        const uv_buf_t buffer = uv_buf_init(const_cast<char*>(contents.data()), size);
        const int written = callFs(uv_fs_write, file, &buffer, 1U, offset);
        if (written < 0)
            return written;
        offset += written;
        contents.remove_prefix(static_cast<std::size_t>(written));
    }
    return callFs(uv_fs_fsync, file);
}

void syncFolder(const std::filesystem::path& folder) {
    const int file = callFs(uv_fs_open, toUtf8(folder / ".").c_str(), UV_FS_O_RDONLY, 0);
    if (file >= 0) {
        callFs(uv_fs_fsync, file);
        callFs(uv_fs_close, file);
    }
}

bool tryLock(uv_file file) {
#ifdef _WIN32
    // Windows keeps readers out of a locked range, so this one lies far beyond the file's end.
    OVERLAPPED range{};
    range.OffsetHigh = 1U << 30U;
    return LockFileEx(uv_get_osfhandle(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &range) != 0;
#else
    return flock(file, LOCK_EX | LOCK_NB) == 0;
#endif
}

} // namespace clgauge
