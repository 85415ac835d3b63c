#pragma once

#include <string>
#include <string_view>

namespace clgauge {

/// A program's path on another machine, without the quotes that Windows puts round a copied path. Throws
/// InputError for one that holds what some shell acts on even between quotes.
std::string checkedRemotePath(std::string_view typed);

/// The command that runs the program at a checked path, whether a POSIX shell, cmd or PowerShell reads it.
std::string commandForAnyShell(std::string_view path);

} // namespace clgauge
