#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace clgauge {

/// The bytes of a file or a pipe. `limit` is a whole number of MiB, and a larger file is refused unread.
/// Throws InputError with a bare clause, such as "it is a folder", for the caller to name the file.
std::string readFile(const std::filesystem::path& path, std::uintmax_t limit);

} // namespace clgauge
