#include "store/atomic_file.h"

#include "model/input_error.h"
#include "store/utf8_path.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <random>
#include <utility>

namespace clgauge {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, std::string_view cause) {
    throw InputError(fmt::format("Cannot write \"{}\": {}.", toUtf8(path), cause));
}

/// Runs one of libuv's file functions to its end. Negative results are errors.
template <class Function, class... Arguments>
int call(Function function, Arguments... arguments) {
    uv_fs_t request{};
    const int result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

/// The file that is to be replaced. Renaming over a symbolic link would replace the link instead.
fs::path targetOf(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error && status.type() != fs::file_type::not_found)
        refuse(path, error.message());
    if (fs::is_directory(status))
        refuse(path, "it is a folder");
    if (fs::exists(status) && !fs::is_regular_file(status))
        refuse(path, "it is not a regular file");
    constexpr int writeAccess = 2;
    if (fs::exists(status) && call(uv_fs_access, toUtf8(path).c_str(), writeAccess) < 0)
        refuse(path, "the file is read-only");

    // status() has refused a loop of links. canonical() would not follow a link to a file yet to be made.
    fs::path target = path;
    while (fs::is_symlink(target, error))
        target = target.parent_path() / fs::read_symlink(target);
    if (target.has_parent_path() && !fs::is_directory(target.parent_path(), error))
        refuse(path, fmt::format("there is no folder \"{}\"", toUtf8(target.parent_path())));
    return target;
}

/// A new file beside the target, which is removed again unless it is committed.
class Draft {
public:
    explicit Draft(fs::path path)
        : path_(std::move(path)), target_(targetOf(path_)),
          name_(toUtf8(target_.parent_path() / fmt::format(".clgauge-{:08x}.tmp", std::random_device()()))),
          file_(
              checked(call(uv_fs_open, name_.c_str(), UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666))) {
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    ~Draft() {
        if (file_ >= 0)
            call(uv_fs_close, file_);
        call(uv_fs_unlink, name_.c_str());
    }

    void commit(std::string_view contents) {
        inheritPermissions();
        while (!contents.empty()) {
            const auto size = static_cast<unsigned>(std::min<std::size_t>(contents.size(), 1U << 30U));
            const uv_buf_t buffer = uv_buf_init(const_cast<char*>(contents.data()), size);
            contents.remove_prefix(
                static_cast<std::size_t>(checked(call(uv_fs_write, file_, &buffer, 1U, std::int64_t{-1}))));
        }
        // Without this, a power cut soon after the rename can leave an empty file in place of the old one.
        checked(call(uv_fs_fsync, file_));
        checked(call(uv_fs_close, std::exchange(file_, -1)));
        checked(call(uv_fs_rename, name_.c_str(), toUtf8(target_).c_str()));
    }

private:
    int checked(int result) const {
        if (result < 0)
            refuse(path_, uv_strerror(result));
        return result;
    }

    // Failures are ignored: only root may give a file away, and FAT has no permissions to keep.
    void inheritPermissions() const {
        uv_fs_t request{};
        if (uv_fs_stat(nullptr, &request, toUtf8(target_).c_str(), nullptr) == 0) {
            const uv_stat_t& old = request.statbuf;
            call(uv_fs_fchown, file_, static_cast<uv_uid_t>(old.st_uid), static_cast<uv_gid_t>(old.st_gid));
            call(uv_fs_fchmod, file_, static_cast<int>(old.st_mode & 0777U));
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
