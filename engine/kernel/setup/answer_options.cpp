#include "kernel/setup/answer_options.h"

#include "kernel/setup/setup_paths.h"
#include "kernel/setup/setup_sizes.h"
#include "model/names.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

bool isKernelName(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char character) { return isAlphanumericOr(character, "_"); });
}

std::pair<std::string, std::string> nameAndValue(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        return {};
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

} // namespace

std::pair<std::string, std::string> parseNamedFile(std::string_view option, std::string_view text) {
    auto [name, file] = nameAndValue(text);
    if (file.starts_with('@'))
        file.erase(0, 1);
    if (name.empty() || file.empty())
        throw InputError(fmt::format(
            "{} takes an output's name and a file, as in out=result.npy, but got \"{}\".", option, text));
    return {name, file};
}

std::pair<std::string, OutputCheck> parseOutputCheck(std::string_view text) {
    const auto [name, word] = nameAndValue(text);
    constexpr auto words = namesOf(OutputCheck{});
    const std::size_t place = placeIn(words, lowerCase(word));
    if (name.empty() || place == words.size())
        throw InputError(
            fmt::format("--check takes an output's name and sum, sorted, bytes, ignore or elements, as in "
                        "out=sum, but got \"{}\".",
                        text));
    return {name, static_cast<OutputCheck>(place)};
}

ReferenceKernel parseReference(std::string_view text) {
    text = trimmed(text);
    if (text.empty())
        throw InputError("--reference takes a kernel's name, FILE.cl or FILE.cl:NAME.");
    if (isKernelName(text))
        return {.kernel = std::string(text)};
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || !isKernelName(text.substr(colon + 1)))
        return {.file = std::string(text)};
    return {.kernel = std::string(text.substr(colon + 1)), .file = std::string(text.substr(0, colon))};
}

std::string toString(const ReferenceKernel& reference) {
    const bool bareName = reference.kernel.empty() && isKernelName(reference.file);
    return (bareName ? "./" : "") + reference.file +
           (reference.file.empty() || reference.kernel.empty() ? "" : ":") + reference.kernel;
}

LocalSizeRequest parseSingleSize(std::string_view option, std::string_view text) {
    LocalSizeRequest request = parseLocalSizeRequest(text);
    if (request.choice != LocalSizeChoice::Fixed && request.choice != LocalSizeChoice::Driver)
        throw InputError(
            fmt::format("{} takes driver, or one size such as 64 or 16x16, but got \"{}\".", option, text));
    return request;
}

void checkAnswerOptions(const KernelSetup& setup) {
    for (const auto& [name, check] : setup.checks)
        parseOutputCheck(fmt::format("{}={}", name, nameOf(check)));
    for (const auto& [name, file] : setup.expected)
        parseNamedFile("--expect", name + "=@" + file);
    if (setup.baselineSize)
        parseSingleSize("--baseline-size", toString(*setup.baselineSize));
    if (!setup.reference)
        return;
    const ReferenceKernel& reference = *setup.reference;
    if (reference.kernel.empty() && reference.file.empty() && reference.source.empty())
        throw InputError("The reference names neither a kernel nor a file. Give --reference KERNEL.");
    if (reference.local != LocalSizeRequest{})
        parseSingleSize("--reference-local-size", toString(reference.local));
    if (!reference.global.empty())
        globalSizeOf(referenceSetupOf(setup), 0);
}

std::vector<std::pair<std::string, std::string>> answerOptionsOf(const KernelSetup& setup) {
    std::vector<std::pair<std::string, std::string>> options;
    for (const auto& [name, file] : setup.expected)
        options.emplace_back("--expect", name + "=@" + file);
    if (const auto& reference = setup.reference) {
        options.emplace_back("--reference", toString(*reference));
        if (!reference->global.empty())
            options.emplace_back("--reference-global", reference->global);
        if (reference->local != LocalSizeRequest{})
            options.emplace_back("--reference-local-size", toString(reference->local));
    }
    for (const auto& [name, check] : setup.checks)
        options.emplace_back("--check", fmt::format("{}={}", name, nameOf(check)));
    if (setup.baselineSize)
        options.emplace_back("--baseline-size", toString(*setup.baselineSize));
    return options;
}

KernelSetup referenceSetupOf(const KernelSetup& setup) {
    const ReferenceKernel& reference = setup.reference.value();
    const bool apart = !reference.file.empty() || !reference.source.empty();
    return {.file = apart ? reference.file : setup.file,
            .source = apart ? reference.source : setup.source,
            .filesBefore = apart ? std::vector<std::string>{} : setup.filesBefore,
            .options = setup.options,
            .includeFolders = setup.includeFolders,
            .defines = setup.defines,
            .kernel = reference.kernel,
            .global = !reference.global.empty() || trimmed(setup.global).empty()
                          ? reference.global
                          : toString(largestGlobalSize(setup)),
            .offset = setup.offset,
            .pad = setup.pad};
}

std::string referenceName(const KernelSetup& setup) {
    std::vector<std::string> names;
    if (!setup.expected.empty())
        names.emplace_back(setup.expected.size() == 1 ? "the expected file" : "the expected files");
    if (const auto& reference = setup.reference)
        names.push_back(reference->kernel.empty()
                            ? "the reference kernel in " + sourceNameOf({.file = reference->file})
                            : "the reference kernel " + reference->kernel);
    return formatList(names);
}

} // namespace clgauge
