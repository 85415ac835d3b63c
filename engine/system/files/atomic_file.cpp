#include "system/files/atomic_file.h"

#include "system/files/file_calls.h"
#include "system/files/utf8_path.h"

#include <fmt/core.h>

#include <random>
#include <utility>

namespace clgauge {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
// Only the rename would tell, when all has been measured.
void checkForWindows(const fs::path& path) {
    constexpr std::size_t longestName = 255;
    const std::wstring name = path.filename().native();
    if (name.size() > longestName)
        refuseFile("write", path, "the name is too long");
    if (name.find_first_of(L"<>:\"|?*") != std::wstring::npos)
        refuseFile("write", path, R"(Windows allows none of < > : " | ? * in a name)");
    const int file = callFs(uv_fs_open, toUtf8(path).c_str(), UV_FS_O_WRONLY, 0);
    if (file == UV_EBUSY)
        refuseFile("write", path, "another program has it open");
    if (file >= 0)
        callFs(uv_fs_close, file);
}
#endif

/// The file that is to be replaced. Renaming over a symbolic link would replace the link instead.
fs::path targetOf(const fs::path& path) {
#ifdef _WIN32
    checkForWindows(path);
#endif
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error && status.type() != fs::file_type::not_found)
        refuseFile("write", path, error.message());
    if (fs::is_directory(status))
        refuseFile("write", path, "it is a folder");
    if (fs::exists(status) && !fs::is_regular_file(status))
        refuseFile("write", path, "it is not a regular file");
    constexpr int writeAccess = 2;
    if (fs::exists(status) && callFs(uv_fs_access, toUtf8(path).c_str(), writeAccess) < 0)
        refuseFile("write", path, "the file is read-only");

    // status() has refused a loop of links. canonical() would not follow a link to a file yet to be made.
    fs::path target = path;
    while (fs::is_symlink(target, error))
        target = target.parent_path() / fs::read_symlink(target);
    if (target.has_parent_path() && !fs::is_directory(target.parent_path(), error))
        refuseFile("write", path, fmt::format("there is no folder \"{}\"", toUtf8(target.parent_path())));
    return target;
}

/// A new file beside the target, which is removed again unless it is committed.
class Draft {
public:
    explicit Draft(fs::path path)
        : path_(std::move(path)), target_(targetOf(path_)),
          name_(toUtf8(target_.parent_path() / fmt::format(".clgauge-{:08x}.tmp", std::random_device()()))),
          file_(checked(
              callFs(uv_fs_open, name_.c_str(), UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666))) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    ~Draft() {
        if (file_ >= 0)
            callFs(uv_fs_close, file_);
        callFs(uv_fs_unlink, name_.c_str());
    }

    void commit(std::string_view contents) {
        inheritPermissions();
        // Without the wait for the disk, a power cut soon after the rename can leave an empty file in place
        // of the old one.
        checked(writeToDisk(file_, contents));
        checked(callFs(uv_fs_close, std::exchange(file_, -1)));
        checked(callFs(uv_fs_rename, name_.c_str(), toUtf8(target_).c_str()));
        syncFolder(target_.parent_path());
    }

private:
    int checked(int result) const {
        if (result < 0)
            refuseFile("write", path_, uv_strerror(result));
        return result;
    }

    // Failures are ignored: only root may give a file away, and FAT has no permissions to keep.
    void inheritPermissions() const {
        uv_fs_t request{};
        if (uv_fs_stat(nullptr, &request, toUtf8(target_).c_str(), nullptr) == 0) {
            const uv_stat_t& old = request.statbuf;
            callFs(uv_fs_fchown, file_, static_cast<uv_uid_t>(old.st_uid), static_cast<uv_gid_t>(old.st_gid));
            callFs(uv_fs_fchmod, file_, static_cast<int>(old.st_mode & 0777U));
        }
        uv_fs_req_cleanup(&request);
    }

    fs::path path_;
    fs::path target_;
    std::string name_;
    uv_file file_;
};

} // namespace

void checkWritable(const std::filesystem::path& path) {
    const Draft trial(path);
}

void writeAtomically(const std::filesystem::path& path, std::string_view contents) {
    Draft(path).commit(contents);
}

} // namespace clgauge
