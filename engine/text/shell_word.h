#pragma once

#include <string>

namespace clgauge {

enum class Shell { Posix, PowerShell };
#ifdef _WIN32
constexpr Shell usualShell = Shell::PowerShell;
#else
constexpr Shell usualShell = Shell::Posix;
#endif

/// A word that the shell takes literally. What a run file holds is somebody else's text.
std::string shellWord(const std::string& word, Shell shell = usualShell);

} // namespace clgauge
