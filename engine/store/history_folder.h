#pragma once

#include <filesystem>

namespace clgauge {

/// Where the window and the command line keep their runs: CLGAUGE_HISTORY, or else in the user's data. It
/// need not exist. Empty for a user without a home.
std::filesystem::path historyFolder();

} // namespace clgauge
