#include "store/file_contents.h"

#include "model/input_error.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

namespace clgauge {

std::string readFile(const std::filesystem::path& path, std::uintmax_t limit) {
    const auto checkSize = [limit](std::uintmax_t size) {
        if (size > limit)
            throw InputError(fmt::format("it is larger than the limit of {} MiB", limit >> 20U));
    };
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        throw InputError("it is a folder");
    std::string contents;
    if (std::filesystem::is_regular_file(path, ignored)) {
        const std::uintmax_t size = std::filesystem::file_size(path, ignored);
        checkSize(size);
        contents.reserve(static_cast<std::size_t>(size));
    }

    // In pieces, since a pipe tells no size.
    std::ifstream file(path, std::ios::binary);
    std::string piece(std::size_t{1} << 16U, '\0');
    while (file) {
        file.read(piece.data(), static_cast<std::streamsize>(piece.size()));
        const auto count = static_cast<std::size_t>(file.gcount());
        checkSize(contents.size() + count);
        contents.append(piece, 0, count);
    }
    if (!file.eof())
        throw InputError(std::generic_category().message(errno));
    return contents;
}

} // namespace clgauge
