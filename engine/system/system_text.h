#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace clgauge {

/// The answer to one of libuv's queries, such as uv_os_homedir, which is UTF-8 on Windows too. Empty where it
/// fails.
std::string systemText(const std::function<int(char*, std::size_t*)>& query);

/// Of this process's environment. Empty where it is not set.
std::string systemVariable(const char* name);

} // namespace clgauge
