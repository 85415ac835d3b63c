#pragma once

#include <filesystem>
#include <optional>

namespace clgauge {

/// Oclgrind's driver library on this machine, found from the `oclgrind` on the PATH.
std::optional<std::filesystem::path> findOclgrind();

} // namespace clgauge
