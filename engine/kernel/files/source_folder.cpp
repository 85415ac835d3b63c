#include "kernel/files/source_folder.h"

#include "system/files/utf8_path.h"

#include <algorithm>
#include <fstream>

namespace clgauge {
namespace {

std::filesystem::path pathOfHeader(const std::string& name) {
    return pathFromUtf8(name).relative_path();
}

} // namespace

std::filesystem::path writeHeaders(const std::map<std::string, std::string>& headers,
                                   const std::filesystem::path& root) {
    std::ptrdiff_t depth = 0;
    for (const auto& header : headers) {
        const std::filesystem::path name = pathOfHeader(header.first);
        depth = std::max(depth, std::count(name.begin(), name.end(), ".."));
    }
    std::filesystem::path folder = root;
    for (; depth > 0; --depth)
        folder /= "clgauge_within";
    std::filesystem::create_directories(folder);
    for (const auto& [name, text] : headers) {
        std::filesystem::path file = folder;
        for (const std::filesystem::path& part : pathOfHeader(name)) {
            std::filesystem::create_directory(file);
            file /= part;
        }
        if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
            throw std::system_error(std::make_error_code(std::errc::io_error));
    }
    return folder;
}

} // namespace clgauge
