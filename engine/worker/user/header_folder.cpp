#include "worker/user/header_folder.h"

#include "kernel/files/source_folder.h"
#include "system/files/scratch_folder.h"
#include "text/input_error.h"

#include <fmt/core.h>

namespace clgauge {
HeaderFolder::HeaderFolder(const SourceFiles& files) {
    std::error_code ignored;
    previous_ = std::filesystem::current_path(ignored);
    try {
        root_ = scratchFolder() / newScratchName();
        std::filesystem::current_path(writeHeaders(files.headers, root_));
    } catch (const std::system_error& error) {
        leave();
        throw InputError(
            fmt::format("The headers could not be written to the temporary folder: {}. TMPDIR, or "
                        "TEMP on Windows, names another.",
                        error.code().message()));
    }
}

HeaderFolder::~HeaderFolder() {
    leave();
}

void HeaderFolder::leave() const {
    std::error_code ignored;
    std::filesystem::current_path(previous_, ignored);
    if (!root_.empty())
        std::filesystem::remove_all(root_, ignored);
}

} // namespace clgauge
