#pragma once

#include <filesystem>

namespace clgauge {

/// The folder whose proc and sys the sensors read, and in whose tmp runs take turns: CLGAUGE_SYSTEM_ROOT, or
/// else "/". On Windows, where only the turns need it, ProgramData.
std::filesystem::path systemRoot();

} // namespace clgauge
