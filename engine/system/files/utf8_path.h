#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// On Windows a path's plain string() is in the system's code page, which loses most of Unicode.
namespace clgauge {

std::filesystem::path pathFromUtf8(std::string_view text);
std::string toUtf8(const std::filesystem::path& path);

/// Throws InputError: Cannot VERB "PATH": CAUSE.
[[noreturn]] void refuseFile(std::string_view verb, const std::filesystem::path& path,
                             std::string_view cause);

} // namespace clgauge
