#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The machines in a plain list, or in a host file of MPI or a scheduler: each once, in their order. Throws
/// InputError for a bad name or range, and for more than mostMachines.
std::vector<std::string> hostNamesIn(std::string text);

/// The same for a file, which must name a machine.
std::vector<std::string> readHostFile(const std::filesystem::path& path);

} // namespace clgauge
