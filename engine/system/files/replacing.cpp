#include "system/files/replacing.h"

#include "system/files/atomic_file.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

/// weakly_canonical() alone does not follow a link to a file that has yet to be made.
std::filesystem::path destinationOf(std::filesystem::path path) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(path, ignored); ++links)
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    const std::filesystem::path whole =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    return whole.empty() ? path : whole;
}

} // namespace

bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code notThereYet;
    return std::filesystem::equivalent(one, other, notThereYet) || destinationOf(one) == destinationOf(other);
}

bool holdsAnything(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    return !error && size > 0;
}

void checkReplaceable(const std::filesystem::path& path, DocumentKind kind) {
    checkWritable(path);
    if (!holdsAnything(path))
        return;
    try {
        const DocumentKind held = kindOfDocument(readText(path, largestRunFile));
        if (held != kind && held != DocumentKind::NotJson)
            throw InputError(fmt::format("it holds {}", describe(held)));
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("Cannot write over \"{}\": {}. Choose another name, or delete that file.",
                        toUtf8(path), error.what()));
    }
}

} // namespace clgauge
