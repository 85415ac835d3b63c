#include "store/run_file.h"

#include "model/input_error.h"
#include "model/run_json.h"
#include "store/file_contents.h"
#include "store/utf8_path.h"

#include <fmt/core.h>

namespace clgauge {

Run readRun(const std::filesystem::path& path) {
    try {
        return runFromJson(readText(path, largestRunFile));
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot read \"{}\": {}.", toUtf8(path), error.what()));
    }
}

} // namespace clgauge
