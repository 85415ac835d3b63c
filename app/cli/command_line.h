#pragma once

#include "cli/session/arguments.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge::cli {

/// Takes the words after the program's name. Gives nothing once it has printed the help or the version.
/// Throws InputError.
std::optional<Arguments> parseArguments(std::vector<std::string> words);

struct OptionEntry {
    std::vector<std::string> names; ///< "-o" and "--output". Empty for a positional argument.
    std::string value;              ///< What stands for the value, such as "FILE". Empty for a flag.
    std::string help;
    bool repeatable = false;
    bool required = false;
};

struct CommandEntry {
    std::string name;
    std::string help;
    std::vector<OptionEntry> options;
};

/// Every command that parseArguments() accepts, for the man pages and the shells' completion.
std::vector<CommandEntry> commandTable();

} // namespace clgauge::cli
