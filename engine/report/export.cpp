#include "report/export.h"

#include "model/input_error.h"
#include "model/run_json.h"
#include "model/text.h"
#include "report/html_report.h"
#include "report/trace.h"
#include "store/atomic_file.h"
#include "store/privacy.h"
#include "store/utf8_path.h"

#include <fmt/core.h>

#include <array>

namespace clgauge {
namespace {

constexpr std::array formats{
    ExportFormat{".html", "HTML report", toHtml},
    ExportFormat{".json", "Run file", toJson},
    ExportFormat{".trace.json", "Trace for Perfetto", toTrace},
};

// The longest ending that fits, since ".trace.json" also ends in ".json".
const ExportFormat& formatOf(const std::filesystem::path& path) {
    const std::string name = lowerCase(toUtf8(path.filename()));
    const ExportFormat* found = nullptr;
    std::string choices;
    for (const ExportFormat& format : formats) {
        if (name.ends_with(format.ending) && (!found || format.ending.size() > found->ending.size()))
            found = &format;
        choices += fmt::format("{}{} ({})", choices.empty() ? "" : ", ", format.ending, format.title);
    }
    if (!found)
        throw InputError(
            fmt::format("Cannot write \"{}\": its ending names no format. Use {}.", toUtf8(path), choices));
    return *found;
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    return formats;
}

void checkExport(const std::filesystem::path& path) {
    formatOf(path);
    checkWritable(path);
}

void exportRun(const Run& run, const std::filesystem::path& path) {
    writeAtomically(path, formatOf(path).render(anonymised(run)));
}

} // namespace clgauge
