#pragma once

#include "model/protocol/kernel_messages.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// With spaces in place of comments, so that every line and column stays where it is.
std::string withoutComments(std::string_view source);

/// Where OpenCL C is kept in C++'s raw strings, as in R"( ... )", spaces in place of all else. Any other
/// source stays as it is.
std::string withoutHostCode(std::string_view source);

/// Names and numbers whole, and every other character but white space by itself.
std::vector<std::string_view> tokensOf(std::string_view code);

/// With LF in place of CR LF and of CR.
std::string withPlainLineEnds(std::string_view text);

/// Has a compiler count what follows from the first line of a file of that name.
std::string lineDirective(std::string_view name);

/// What a driver is given to build: the task's source after its combination of macros.
std::string withMacros(const protocol::KernelTask& task);

} // namespace clgauge
