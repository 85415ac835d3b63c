#pragma once

#include <uv.h>

#include <cstdint>
#include <filesystem>
#include <string_view>

// What the standard library cannot do with a file. Negative results are libuv's errors. For this layer's
// sources only, since libuv brings in the system's headers.
namespace clgauge {

/// Runs one of libuv's file functions to its end.
template <class Function, class... Arguments>
int callFs(Function function, Arguments... arguments) {
    uv_fs_t request{};
    const int result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

/// Returns once all of it would survive a power cut.
int writeToDisk(uv_file file, std::string_view contents, std::int64_t offset = 0);

/// Makes the folder's new names survive a power cut, where the system has such a call.
void syncFolder(const std::filesystem::path& folder);

/// False if another opening of the file has the lock, in this process or another. The lock hinders no
/// reader, and ends when the file is closed or its process dies.
bool tryLock(uv_file file);

} // namespace clgauge
