#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace clgauge {

/// The bytes of a file or a pipe. `limit` is a whole number of MiB, and a larger file is refused unread.
/// Throws InputError with a bare clause, such as "it is a folder", for the caller to name the file.
std::string readFile(const std::filesystem::path& path, std::uintmax_t limit);

/// As UTF-8, without a byte order mark. Only that mark tells UTF-16 and UTF-32; bytes without one stay as
/// they are. Throws InputError with a bare clause, also for text with a NUL near its start.
std::string decodedText(std::string bytes);

/// The one way to read a text file: decodedText() of readFile().
std::string readText(const std::filesystem::path& path, std::uintmax_t limit);

} // namespace clgauge
