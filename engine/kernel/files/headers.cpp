#include "kernel/files/headers.h"

#include "kernel/code/source_text.h"
#include "kernel/files/setup_files.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace clgauge {
namespace {

std::string nameOfCopy(std::size_t number) {
    return fmt::format("clgauge_header_{}.h", number);
}

// What follows each #include and __has_include( up to the end of its line.
std::vector<std::string_view> includeOperandsIn(std::string_view code) {
    std::vector<std::string_view> operands;
    const std::vector<std::string_view> tokens = tokensOf(code);
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if ((tokens[at] == "#" && tokens[at + 1] == "include") ||
            (tokens[at] == "__has_include" && tokens[at + 1] == "(")) {
            const std::string_view rest =
                code.substr(static_cast<std::size_t>(tokens[at + 2].data() - code.data()));
            operands.push_back(rest.substr(0, rest.find('\n')));
        }
    }
    return operands;
}

} // namespace

KernelHeaders::KernelHeaders(const KernelSetup& setup)
    : ownFolder_(pathFromUtf8(setup.file).parent_path()), macros_(setup.options),
      bytes_(setup.source.size()) {
    for (const std::string& folder : withIncludeOptionsMoved(setup).includeFolders) {
        if (std::error_code ignored; !std::filesystem::is_directory(pathFromUtf8(folder), ignored))
            throw InputError(fmt::format("There is no include folder \"{}\".", folder));
        folders_.push_back(pathFromUtf8(folder));
    }
    // Drivers look in the working folder too, and programs count on it.
    folders_.insert(folders_.end(), {ownFolder_, "."});
    for (const Define& define : setup.defines)
        macros_ += ' ' + toString(define);
    for (const std::string& file : setup.filesBefore) {
        const Header source{pathFromUtf8(file), sourceNameOf({.file = file}),
                            readCounting(pathFromUtf8(file)), false};
        headers_.push_back(source);
        files_.text += redirected(withoutHostCode(source.text), source.name, source.path.parent_path());
    }
    files_.text += redirected(withoutHostCode(setup.source), sourceNameOf(setup), ownFolder_);
    copyNewHeaders();
}

std::filesystem::path KernelHeaders::find(std::string_view name, const std::filesystem::path& beside) const {
    std::string portable(name);
    std::ranges::replace(portable, '\\', '/');
    std::vector<std::filesystem::path> folders = folders_;
    if (!beside.empty())
        folders.insert(folders.begin(), beside);
    for (const std::filesystem::path& folder : folders) {
        const std::filesystem::path file = folder / pathFromUtf8(portable);
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
            return std::filesystem::canonical(file, ignored);
    }
    return {};
}

std::string KernelHeaders::readCounting(const std::filesystem::path& file) {
    std::string text = readKernelSource(file);
    bytes_ += text.size();
    if (bytes_ > largestKernelSource)
        throw InputError(fmt::format("The source and its headers are larger than the limit of {} MiB.",
                                     largestKernelSource >> 20U));
    return text;
}

std::string KernelHeaders::copyOf(const std::filesystem::path& file, std::string_view name) {
    const auto known =
        std::ranges::find_if(headers_, [&](const Header& one) { return one.included && one.path == file; });
    if (known != headers_.end())
        return nameOfCopy(static_cast<std::size_t>(known - headers_.begin()));
    std::string text = readCounting(file);
    headers_.push_back({file,
                        pathFromUtf8(name).has_root_directory() ? toUtf8(file.filename()) : std::string(name),
                        std::move(text)});
    return nameOfCopy(headers_.size() - 1);
}

// The copies share one folder, so each name gives way to its copy's. One that leads to no file stays, to be
// an error only if the compiler reaches it.
std::string KernelHeaders::redirected(const std::string& text, std::string_view name,
                                      const std::filesystem::path& folder) {
    const std::string code = withoutComments(text);
    std::string result = lineDirective(name);
    std::size_t done = 0;
    for (const std::string_view operand : includeOperandsIn(code)) {
        const bool quoted = operand.starts_with('"');
        const std::size_t close = operand.find(quoted ? '"' : '>', 1);
        const auto start = static_cast<std::size_t>(operand.data() - code.data());
        if ((!quoted && !operand.starts_with('<')) || close == std::string_view::npos || start < done) {
            files_.computedIncludes = true;
            continue;
        }
        const std::string_view header = operand.substr(1, close - 1);
        std::filesystem::path file = find(header, quoted ? folder / "." : "");
        if (file.empty())
            file = find(header, folder);
        if (!file.empty()) {
            result += fmt::format("{}\"{}\"", text.substr(done, start - done), copyOf(file, header));
            done = start + close + 1;
        }
    }
    return result + text.substr(done) + '\n';
}

void KernelHeaders::copyNewHeaders() {
    for (; copied_ < headers_.size(); ++copied_) {
        const Header header = headers_[copied_];
        if (header.included)
            files_.headers[nameOfCopy(copied_)] =
                redirected(header.text, header.name, header.path.parent_path());
    }
}

// The name comes from a worker, which must not get whichever file of this machine it likes.
bool KernelHeaders::isMeantAsHeader(const std::string& name) const {
    constexpr auto endings = std::to_array<std::string_view>(
        {".h", ".hh", ".hpp", ".cl", ".clh", ".ocl", ".c", ".inc", ".inl", ".def"});
    const auto spellsIt = [&](const std::string& text) {
        return text.find('"' + name + '"') != std::string::npos ||
               text.find('<' + name + '>') != std::string::npos;
    };
    const std::filesystem::path path = pathFromUtf8(name);
    return !path.has_root_path() &&
           (contains(endings, lowerCase(toUtf8(path.extension()))) || spellsIt(macros_) ||
            spellsIt(files_.text) || std::ranges::any_of(headers_, spellsIt, &Header::text));
}

bool KernelHeaders::provide(const std::string& name, std::string_view includer) {
    if (files_.headers.contains(name))
        return true;
    if (!isMeantAsHeader(name))
        return false;
    const auto asker = std::ranges::find(headers_, includer, &Header::name);
    const std::filesystem::path file =
        find(name, asker == headers_.end() ? ownFolder_ / "." : asker->path.parent_path());
    if (file.empty())
        return false;
    files_.headers[name] = fmt::format("#include \"{}\"\n", copyOf(file, name));
    copyNewHeaders();
    return true;
}

SourceFiles KernelHeaders::filesUnderOwnNames(const std::string& sourceName) const {
    const auto plain = [](const std::string& name) {
        const std::u8string text = pathFromUtf8(name).lexically_normal().generic_u8string();
        return std::string(text.begin(), text.end());
    };
    // A name that a macro gives cannot be changed, so its header takes it. Another header's includes are
    // sought beside it first, so no two share a file's name even in different folders.
    std::set<std::string> taken{lowerCase(sourceName)};
    for (const auto& header : files_.headers)
        taken.insert(lowerCase(fileNameIn(header.first)));
    std::map<std::string, std::string> names;
    for (std::size_t number = 0; number < headers_.size(); ++number) {
        std::string& own = names[nameOfCopy(number)];
        for (const auto& [name, text] : files_.headers) {
            if (text == fmt::format("#include \"{}\"\n", nameOfCopy(number)) &&
                plain(name).size() > own.size())
                own = plain(name);
        }
        if (!own.empty())
            continue;
        own = toUtf8(headers_[number].path.filename());
        while (!taken.insert(lowerCase(own)).second)
            own.insert(0, fmt::format("{}-", number));
    }
    const auto renamed = [&](std::string text) {
        for (const auto& [copy, name] : names) {
            for (std::size_t at = text.find(copy); at != std::string::npos;
                 at = text.find(copy, at + name.size()))
                text.replace(at, copy.size(), name);
        }
        return text;
    };
    const auto asWritten = [&](const std::string& text) {
        const std::size_t start = text.find('\n') + 1;
        return renamed(text.substr(start, text.size() - 1 - start));
    };
    SourceFiles kept{.text = asWritten(files_.text)};
    for (const auto& [name, text] : files_.headers) {
        if (names.contains(name))
            kept.headers[names[name]] = asWritten(text);
        else
            kept.headers.try_emplace(plain(name), renamed(text));
    }
    return kept;
}

} // namespace clgauge
