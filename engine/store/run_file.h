#pragma once

#include "model/json/document_kind.h"
#include "model/run.h"

#include <cstddef>
#include <filesystem>

namespace clgauge {

/// Throws InputError, naming the file and the cause.
Run readRun(const std::filesystem::path& path);

} // namespace clgauge
