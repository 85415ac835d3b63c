#pragma once

#include <span>
#include <string>
#include <string_view>

namespace clgauge {

struct ErrorEntry {
    int code;
    std::string_view name;
    std::string_view causes; ///< The usual ones, in a sentence or two.
    std::string_view check;  ///< What to look at.
};

std::span<const ErrorEntry> errorTable();

/// Null for an error that the table lacks.
const ErrorEntry* findError(int code);

/// Takes a number or a name, in either case and with or without "CL_".
const ErrorEntry* findError(std::string_view codeOrName);

/// "CL_INVALID_VALUE", or "error -9999" for a code that the table lacks.
std::string errorName(int code);

} // namespace clgauge
