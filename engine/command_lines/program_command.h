#pragma once

#include "model/local_size.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The program and its arguments; none for a blank line. Throws InputError, also for a pipe, a redirection or
/// a variable's assignment, which only a shell would understand.
std::vector<std::string> programWords(std::string_view typed);

/// The `clgauge record` command line with these options, quoted by shellWord().
std::string recordCommand(const std::vector<std::string>& program,
                          const std::map<std::string, LocalSize>& localSizes,
                          const std::vector<std::string>& otherOptions = {});

} // namespace clgauge
