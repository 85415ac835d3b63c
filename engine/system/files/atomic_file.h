#pragma once

#include <filesystem>
#include <string_view>

namespace clgauge {

/// Throws InputError, naming the cause, if writeAtomically() would fail there. Leaves nothing behind.
void checkWritable(const std::filesystem::path& path);

/// Either the whole of `contents` is at `path` afterwards, or what was there before. Throws InputError.
void writeAtomically(const std::filesystem::path& path, std::string_view contents);

} // namespace clgauge
