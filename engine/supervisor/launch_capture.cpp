#include "supervisor/launch_capture.h"

#include "kernel/building/build_log.h"
#include "kernel/files/setup_files.h"
#include "kernel/files/source_folder.h"
#include "kernel/launch/kernel_plan.h"
#include "recording/capture/captured_arguments.h"
#include "recording/capture/captured_source.h"
#include "supervisor/kernel_jobs.h"
#include "supervisor/kernels/kernel_sender.h"
#include "system/files/atomic_file.h"
#include "system/files/scratch_folder.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {
namespace {

std::filesystem::path filesFolderOf(std::filesystem::path setupFile) {
    return setupFile.replace_extension(".files");
}

const Device* deviceOfLaunch(const Run& run, const captured::Launch& launch) {
    const auto named = [&](const Device& device) {
        return device.host.empty() &&
               trimmed(textOf(device.properties, "CL_DEVICE_NAME")) == trimmed(launch.device);
    };
    const Device* same = firstWhere(run.devices, [&](const Device& device) {
        return named(device) && trimmed(run.platforms.at(device.platform).name) == trimmed(launch.platform);
    });
    return same ? same : firstWhere(run.devices, named);
}

// A source from an earlier capture may have been worked on since.
void setAsideEdited(const std::filesystem::path& file, const std::string& text,
                    std::vector<std::string>& notes) {
    if (!std::filesystem::is_regular_file(file) || readKernelSource(file) == text)
        return;
    std::filesystem::path aside = file;
    do
        aside += ".old";
    while (std::filesystem::exists(aside));
    std::filesystem::rename(file, aside);
    notes.push_back(fmt::format("The earlier {} was different, and is kept as {}.", toUtf8(file.filename()),
                                toUtf8(aside)));
}

// Empty where `clgauge kernel` would take the set-up.
std::string problemOfReplay(const KernelSetup& setup, const KernelBuild& build) {
    if (!build.problem.empty())
        return build.problem + (parseBuildLog(build.log).empty()
                                    ? " If the build only needs longer, give clgauge kernel --deadline 600."
                                    : "");
    try {
        KernelSender(setup, KernelSender::Files::All).digests(planKernel(setup, {build}).kernel.value());
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace

LaunchCapture::LaunchCapture(CaptureRequest request, std::filesystem::path setupFile)
    : request_(std::move(request)), setupFile_(std::move(setupFile)), scratchName_(newScratchName()) {
    checkKernelSetupPath(setupFile_);
    const std::filesystem::path files = filesFolderOf(setupFile_);
    if (std::error_code ignored;
        std::filesystem::exists(files, ignored) && !std::filesystem::is_directory(files, ignored))
        refuseFile("write into", files, "it is no folder");
    try {
        folder_ = makeScratchFolder(scratchName_);
    } catch (const std::system_error& error) {
        throw InputError(
            fmt::format("Cannot capture into the temporary folder: {}. TMPDIR, or TEMP on Windows, "
                        "names another.",
                        error.code().message()));
    }
}

LaunchCapture::~LaunchCapture() {
    removeScratchFolder(scratchName_);
}

std::map<std::string, std::string> LaunchCapture::environment(std::string_view program) const {
    return captureVariables(request_, folder_, program);
}

SavedCapture LaunchCapture::save(Supervisor& supervisor) const try {
    const CaptureFolder capture(folder_, request_);
    SavedCapture saved;
    KernelSetup setup = capturedSource(capture.launch(), request_.kernel, folder_ / "source", saved.notes);
    const KernelSender sender(setup, KernelSender::Files::SourceOnly);

    Run run = supervisor.discover();
    KernelBuild build{.problem = "No device was found to build it on."};
    const Device* device = deviceOfLaunch(run, capture.launch());
    saved.device = device ? device->id : "";
    if (!device)
        saved.notes.push_back(
            fmt::format("It ran on {}, which clgauge does not find.", capture.launch().device));
    if (!run.devices.empty())
        supervisor.withWorkers(
            run, {device ? device->id : run.devices.front().id},
            [&](DeviceWorker& worker, Run&, const Device&) { build = buildKernel(worker, sender); });
    if (supervisor.stopped())
        throw InputError("The capture was stopped before it was saved.");

    const BuiltKernel* kernel = findKernel(build, request_.kernel);
    const std::filesystem::path files = filesFolderOf(setupFile_);
    const auto data = addCapturedArguments(
        setup, capture, kernel ? kernel->parameters : std::vector<KernelParameter>(), files, saved.notes);
    SourceFiles sources = sender.filesUnderOwnNames();
    const std::string sourceName = request_.kernel + ".cl";
    sources.headers[sourceName] = setup.source = sources.text;
    for (const auto& [name, text] : sources.headers) {
        if (!name.starts_with(".."))
            setAsideEdited(files / pathFromUtf8(name), text, saved.notes);
    }
    setup.file = toUtf8(writeHeaders(sources.headers, files) / pathFromUtf8(sourceName));
    setup.includeFolders.clear();
    for (const auto& [file, contents] : data)
        writeAtomically(file, contents);
    saveKernelSetup(setup, setupFile_);

    saved.summary = fmt::format("{} is saved as {}, with its source and data in {}", capture.title(),
                                toUtf8(setupFile_), toUtf8(files));
    if (const std::string problem = problemOfReplay(setup, build); !problem.empty())
        throw InputError(fmt::format(
            "{}, but it cannot be replayed as it is. {}{}", saved.summary,
            capture.launch().units.size() > 1 ? "Its linked sources have to build as one. " : "", problem));
    saved.summary += '.';
    return saved;
} catch (const std::system_error& error) {
    throw InputError(
        fmt::format("Cannot write the files of {}: {}.", toUtf8(setupFile_), error.code().message()));
}

} // namespace clgauge
