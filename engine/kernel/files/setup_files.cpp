#include "kernel/files/setup_files.h"

#include "kernel/code/source_text.h"
#include "kernel/files/examples.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/setup_paths.h"
#include "model/json/document_kind.h"
#include "model/json/json_fields.h"
#include "model/json/json_typed.h"
#include "model/json/run_json.h"
#include "system/files/atomic_file.h"
#include "system/files/file_contents.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

KernelSetup exampleNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const KernelExample& example : kernelExamples()) {
        if (example.setup.file == name)
            return example.setup;
        names.push_back(example.setup.file);
    }
    throw InputError(fmt::format("Unknown example \"{}\". The examples are {}.", name, formatList(names)));
}

KernelSetup savedSetup(const std::filesystem::path& path) {
    try {
        KernelSetup setup = kernelSetupFromJson(readText(path, 8 * largestKernelSource));
        if (setup.file.empty() && setup.source.empty())
            throw InputError(R"(it has neither a "file" nor a "source")");
        return setup;
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

// With links resolved, since ".." leads out of the folder that a link points to.
std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(path, ignored);
    const std::filesystem::path folder = std::filesystem::weakly_canonical(whole.parent_path(), ignored);
    return folder.empty() ? whole : folder / whole.filename();
}

bool fileHoldsSource(const KernelSetup& setup) {
    try {
        return !setup.file.empty() && readKernelSource(pathFromUtf8(setup.file)) == setup.source;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

constexpr int kernelSetupVersion = 1;

std::string toJson(const KernelSetup& setup) {
    json::Writer writer{{{"format", kernelSetupFormat}, {"version", kernelSetupVersion}}};
    json::fields(writer, const_cast<KernelSetup&>(setup));
    return json::dump(writer.object, 2) + "\n";
}

KernelSetup kernelSetupFromJson(std::string_view text) {
    const json::Json document = json::parse(text);
    const auto hasFormat = [&](std::string_view format) {
        return document.is_object() && document.contains("format") &&
               document["format"] == json::Json(format);
    };
    if (hasFormat(runFormat))
        throw InputError("it is a saved run, whose source is never built; \"clgauge report\" shows it");
    if (!hasFormat(kernelSetupFormat))
        throw InputError(fmt::format("it is JSON, but not a kernel set-up: its \"format\" is not \"{}\"",
                                     kernelSetupFormat));
    try {
        int version = 0;
        json::Reader{document}.required("version", version);
        if (version != kernelSetupVersion)
            throw InputError(fmt::format("it has format version {}, and this clgauge reads version {}",
                                         version, kernelSetupVersion));
        KernelSetup setup;
        json::decodeStrictly(document, setup, {"format", "version"});
        // Older set-ups have parameters by PoCL's names for them.
        for (KernelArgument& argument : setup.arguments)
            argument = {withOwnNames(argument.name), withOwnNames(argument.value)};
        for (std::string* work : {&setup.flops, &setup.operations, &setup.bytes})
            *work = withOwnNames(*work);
        return setup;
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
}

std::string readKernelSource(const std::filesystem::path& path) {
    try {
        return withPlainLineEnds(readText(path, largestKernelSource));
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

KernelSetup readKernelSetup(const std::string& name) {
    if (name.starts_with("example:"))
        return exampleNamed(name);
    const std::filesystem::path path = pathFromUtf8(name);
    if (!lowerCase(name).ends_with(".json"))
        return {.file = name, .source = readKernelSource(path)};

    const std::filesystem::path folder = realPathOf(path).parent_path();
    KernelSetup setup = withPaths(savedSetup(path), [&](const std::string& saved) {
        return toUtf8((folder / pathFromUtf8(saved)).lexically_normal());
    });
    if (setup.source.empty())
        setup.source = readKernelSource(pathFromUtf8(setup.file));
    if (auto& reference = setup.reference; reference && reference->source.empty() && !reference->file.empty())
        reference->source = readKernelSource(pathFromUtf8(reference->file));
    return setup;
}

KernelSetup readKernelSetup(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (names.size() > 1 && (name.starts_with("example:") || lowerCase(name).ends_with(".json")))
            throw InputError(fmt::format("{} has to be given alone, but got {}. Only sources can be joined.",
                                         name, formatList(names)));
    }
    KernelSetup setup = readKernelSetup(names.back());
    setup.filesBefore.insert(setup.filesBefore.end(), names.begin(), names.end() - 1);
    return setup;
}

void checkKernelSetupPath(const std::filesystem::path& path) {
    if (!lowerCase(toUtf8(path)).ends_with(".json"))
        throw InputError(fmt::format("Cannot save the set-up as \"{}\": its name has to end in .json, as in "
                                     "blur{}.",
                                     toUtf8(path), kernelSetupEnding));
    checkReplaceable(path, DocumentKind::KernelSetup);
}

void saveKernelSetup(const KernelSetup& setup, const std::filesystem::path& path) {
    checkKernelSetupPath(path);
    const std::filesystem::path folder = realPathOf(path).parent_path();
    KernelSetup saved = withPaths(setup, [&](const std::string& given) {
        const std::filesystem::path real = realPathOf(pathFromUtf8(given));
        // There is no relative path to another drive.
        const std::filesystem::path relative = real.lexically_relative(folder);
        const std::u8string text = (relative.empty() ? real : relative).generic_u8string();
        return std::string(text.begin(), text.end());
    });
    if (isExample(setup))
        saved.file.clear();
    else if (fileHoldsSource(setup))
        saved.source.clear();
    if (setup.reference &&
        fileHoldsSource({.file = setup.reference->file, .source = setup.reference->source}))
        saved.reference->source.clear();
    writeAtomically(path, toJson(saved));
}

} // namespace clgauge
