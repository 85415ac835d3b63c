#pragma once

#include "model/run.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace clgauge {

struct ExportFormat {
    std::string_view ending; ///< ".html"
    std::string_view title;  ///< "HTML report"
    std::string (*render)(const Run&);
};

std::span<const ExportFormat> exportFormats();

/// Throws InputError for an unknown ending or an unwritable path. Call it before measuring.
void checkExport(const std::filesystem::path& path);

/// The file's ending picks the format. Throws InputError, and then an existing file is intact.
void exportRun(const Run& run, const std::filesystem::path& path);

} // namespace clgauge
