#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

inline constexpr std::size_t mostMachines = 4096;

/// One machine's name, without the brackets of an IPv6 address. Throws InputError, saying what is allowed,
/// for one that could pass for an option or for shell syntax.
std::string checkedHostName(std::string_view typed);

/// The checked names in a list as Slurm writes it, such as "gpu7,rack[1-2]n[01-04,09]". Throws InputError,
/// also for more than mostMachines.
std::vector<std::string> expandHostList(std::string_view list);

} // namespace clgauge
