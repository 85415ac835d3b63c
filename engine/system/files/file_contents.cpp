#include "system/files/file_contents.h"

#include "text/input_error.h"

#include <fmt/core.h>

#include <bit>
#include <cerrno>
#include <fstream>
#include <locale>
#include <string_view>

namespace clgauge {
namespace {

template <class Unit>
std::string fromUnits(std::string_view bytes, std::endian order) {
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    for (std::size_t at = 0; at < units.size() * sizeof(Unit); ++at) {
        const std::size_t place = order == std::endian::little ? at % sizeof(Unit) : ~at % sizeof(Unit);
        units[at / sizeof(Unit)] |=
            static_cast<Unit>(Unit{static_cast<unsigned char>(bytes[at])} << (8 * place));
    }
    std::u8string text(4 * units.size(), 0);
    std::mbstate_t state{};
    const Unit* read = nullptr;
    char8_t* written = nullptr;
    std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic())
        .out(state, units.data(), units.data() + units.size(), read, text.data(), text.data() + text.size(),
             written);
    if (const std::size_t good = static_cast<std::size_t>(read - units.data()) * sizeof(Unit);
        good != bytes.size())
        throw InputError(fmt::format("it is marked as UTF-{}, but is cut short or broken after {} bytes",
                                     8 * sizeof(Unit), good + sizeof(Unit)));
    return {text.data(), written};
}

} // namespace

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

std::string decodedText(std::string bytes) {
    using namespace std::string_view_literals;
    const std::string_view all = bytes;
    if (all.starts_with("\xff\xfe\0\0"sv) || all.starts_with("\0\0\xfe\xff"sv))
        return fromUnits<char32_t>(all.substr(4), all[0] == '\0' ? std::endian::big : std::endian::little);
    if (all.starts_with("\xff\xfe") || all.starts_with("\xfe\xff"))
        return fromUnits<char16_t>(all.substr(2), all[0] == '\xfe' ? std::endian::big : std::endian::little);
    if (all.substr(0, 2).find('\0') != std::string_view::npos)
        throw InputError("it is not text, or is UTF-16 without a byte order mark; save it as UTF-8");
    if (all.starts_with("\xef\xbb\xbf"))
        bytes.erase(0, 3);
    return bytes;
}

std::string readText(const std::filesystem::path& path, std::uintmax_t limit) {
    return decodedText(readFile(path, limit));
}

} // namespace clgauge
