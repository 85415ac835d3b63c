#include "worker/user/header_folder.h"

#include "system/files/scratch_folder.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace clgauge {
namespace {

std::filesystem::path pathOfHeader(const std::string& name) {
    return pathFromUtf8(name).relative_path();
}

} // namespace

HeaderFolder::HeaderFolder(const SourceFiles& files) {
    std::error_code ignored;
    previous_ = std::filesystem::current_path(ignored);
    try {
        root_ = scratchFolder() / newScratchName();
        fill(files);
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

void HeaderFolder::fill(const SourceFiles& files) const {
    // Deep enough for a name that starts with ".." to stay inside.
    std::ptrdiff_t depth = 0;
    for (const auto& header : files.headers) {
        const std::filesystem::path name = pathOfHeader(header.first);
        depth = std::max(depth, std::count(name.begin(), name.end(), ".."));
    }
    std::filesystem::path folder = root_;
    for (; depth > 0; --depth)
        folder /= "clgauge_within";
    std::filesystem::create_directories(folder);
    for (const auto& [name, text] : files.headers) {
        std::filesystem::path file = folder;
        for (const std::filesystem::path& part : pathOfHeader(name)) {
            std::filesystem::create_directory(file);
            file /= part;
        }
        if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
            throw std::system_error(std::make_error_code(std::errc::io_error));
    }
    std::filesystem::current_path(folder);
}

void HeaderFolder::leave() const {
    std::error_code ignored;
    std::filesystem::current_path(previous_, ignored);
    if (!root_.empty())
        std::filesystem::remove_all(root_, ignored);
}

} // namespace clgauge
