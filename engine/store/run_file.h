#pragma once

#include "model/run.h"

#include <cstddef>
#include <filesystem>

namespace clgauge {

/// A larger file is refused unread.
inline constexpr std::size_t largestRunFile = std::size_t{2048} << 20U;

/// Throws InputError, naming the file and the cause.
Run readRun(const std::filesystem::path& path);

} // namespace clgauge
