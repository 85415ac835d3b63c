#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// What starting a child takes, and what is said of its end.
namespace clgauge {

/// This process's environment with the variables added, as "NAME=value".
std::vector<std::string> environmentWith(const std::map<std::string, std::string>& variables);

/// Ended by a null.
std::vector<char*> pointersTo(std::vector<std::string>& texts);

/// "exit status 3" or "SIGSEGV".
std::string describeEnding(std::int64_t status, int signal);

} // namespace clgauge
