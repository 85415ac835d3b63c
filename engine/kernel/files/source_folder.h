#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace clgauge {

/// Writes headers under the names by which they are included, all within `root`. Returns the folder to search
/// for them, which lies deeper where names start with "..". Throws std::system_error.
std::filesystem::path writeHeaders(const std::map<std::string, std::string>& headers,
                                   const std::filesystem::path& root);

} // namespace clgauge
