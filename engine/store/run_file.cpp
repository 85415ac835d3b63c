#include "store/run_file.h"

#include "model/json/run_json.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

namespace clgauge {

Run readRun(const std::filesystem::path& path) {
    try {
        return runFromJson(readText(path, largestRunFile));
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

} // namespace clgauge
