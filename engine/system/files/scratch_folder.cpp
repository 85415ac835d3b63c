#include "system/files/scratch_folder.h"

#include "system/system_text.h"

#include <fmt/core.h>

#include <random>

namespace clgauge {
namespace {

// The prefix keeps an empty name from meaning the whole temporary folder.
std::filesystem::path scratchPath(const std::string& name) {
    return std::filesystem::absolute(std::filesystem::temp_directory_path()) / ("clgauge-" + name);
}

} // namespace

std::string newScratchName() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

std::filesystem::path makeScratchFolder(const std::string& name) {
    std::filesystem::path made = scratchPath(name);
    if (!std::filesystem::create_directory(made))
        throw std::system_error(std::make_error_code(std::errc::file_exists));
    std::error_code ignored;
    std::filesystem::permissions(made, std::filesystem::perms::owner_all, ignored);
    return made;
}

const std::filesystem::path& scratchFolder() {
    static const std::filesystem::path folder = makeScratchFolder(systemVariable(scratchVariable));
    return folder;
}

void removeScratchFolder(const std::string& name) {
    try {
        std::filesystem::remove_all(scratchPath(name));
    } catch (const std::system_error&) {
        // Without a temporary folder none was made, and what cannot be removed is no reason to fail.
    }
}

} // namespace clgauge
