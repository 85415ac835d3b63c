#include "recording/capture/captured_source.h"

#include "kernel/code/source_text.h"
#include "kernel/files/source_folder.h"
#include "kernel/setup/setup_paths.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace clgauge {
namespace {

using BuildOptions = std::vector<std::string>;

// "-D" and its macro make one word.
BuildOptions buildOptionsIn(std::string_view text) {
    BuildOptions words;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = endOfOption(text, at);
        if (!words.empty() && words.back() == "-D")
            words.back() += text.substr(at, end - at);
        else if (end > at)
            words.emplace_back(text.substr(at, end - at));
    }
    return words;
}

std::string withPlainSpaces(std::string text) {
    std::ranges::replace_if(
        text, [](char sign) { return sign == '\t' || sign == '\n' || sign == '\r'; }, ' ');
    return text;
}

// As in #include STRING(FOLDER/name.h). Only the path's last part stays, so that copies can stand in.
void takeOutPath(std::string& option, const std::filesystem::path& working,
                 std::vector<std::string>& folders) {
    const std::size_t start = option.find_first_not_of("\\\"<", option.find('=') + 1);
    if (!option.starts_with("-D") || option.find('=') == std::string::npos || start == std::string::npos)
        return;
    const std::string value = option.substr(start, option.find_last_not_of("\\\">") + 1 - start);
    // A lone slash is an operator.
    if (value.find_first_of("/\\") == std::string::npos ||
        value.find_first_not_of("/\\") == std::string::npos)
        return;
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::canonical(working / pathFromUtf8(value), ignored);
    if (path.empty())
        return;
    addOnce(folders, toUtf8(path.parent_path()));
    option.replace(start, value.size(), toUtf8(path.filename()) + (value.ends_with('/') ? "/" : ""));
}

BuildOptions optionsOfUnit(const captured::Unit& unit, std::vector<std::string>& folders) {
    const std::filesystem::path working = pathFromUtf8(unit.folder);
    KernelSetup moved = withIncludeOptionsMoved({.options = withPlainSpaces(unit.options)});
    moved.includeFolders.emplace_back(".");
    for (const std::string& folder : moved.includeFolders) {
        const std::filesystem::path path = working / pathFromUtf8(folder);
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
            addOnce(folders, toUtf8(path));
    }
    BuildOptions options = buildOptionsIn(moved.options);
    for (std::string& option : options)
        takeOutPath(option, working, folders);
    return options;
}

std::string withOwnMacros(std::string source, const BuildOptions& macros) {
    for (auto macro = macros.rbegin(); macro != macros.rend(); ++macro) {
        const std::size_t equals = macro->find('=');
        const std::string name = macro->substr(0, equals).substr(2);
        source = fmt::format("#define {} {}\n{}\n#undef {}\n", name,
                             equals == std::string::npos ? "1" : macro->substr(equals + 1), source,
                             name.substr(0, name.find('(')));
    }
    return source;
}

} // namespace

KernelSetup capturedSource(const captured::Launch& launch, const std::string& kernel,
                           const std::filesystem::path& scratch, std::vector<std::string>& notes) {
    KernelSetup setup{.file = toUtf8(scratch / pathFromUtf8(kernel + ".cl")), .kernel = kernel};
    std::map<std::string, std::string> given;
    for (const captured::Unit& unit : launch.units)
        given.insert(unit.headers.begin(), unit.headers.end());
    setup.includeFolders.push_back(toUtf8(writeHeaders(given, scratch / "given")));

    const auto ofUnits = mapped(
        launch.units, [&](const captured::Unit& unit) { return optionsOfUnit(unit, setup.includeFolders); });
    BuildOptions shared;
    BuildOptions spread;
    for (std::size_t index = 0; index < ofUnits.size(); ++index) {
        BuildOptions macros;
        for (const std::string& option : ofUnits[index]) {
            const bool ofAll =
                std::ranges::all_of(ofUnits, [&](auto& other) { return contains(other, option); });
            if (!ofAll && option.starts_with("-D"))
                macros.push_back(option);
            else if (index == 0 || !contains(shared, option))
                shared.push_back(option);
            if (!ofAll && !option.starts_with("-D"))
                addOnce(spread, option);
        }
        setup.source += withOwnMacros(withPlainLineEnds(launch.units[index].source), macros);
        setup.source += setup.source.ends_with('\n') ? "" : "\n";
    }
    for (std::string option : buildOptionsIn(withPlainSpaces(launch.linkOptions))) {
        // The specification spells this one otherwise for the linker.
        option = option == "-cl-no-signed-zeroes" ? "-cl-no-signed-zeros" : option;
        if (option.starts_with("-cl-"))
            addOnce(shared, option);
    }
    setup.options = fmt::format("{}", fmt::join(shared, " "));
    if (launch.units.size() > 1)
        notes.push_back(fmt::format(
            "The program was linked from {} sources, which are built as one{}.", launch.units.size(),
            spread.empty() ? "" : fmt::format(", with {} for all of them", formatList(spread))));
    return setup;
}

} // namespace clgauge
