#include "cli/commands/record.h"

#include "cli/session/output_files.h"
#include "cli/terminal/section_text.h"
#include "recording/capture/capture_request.h"
#include "report/recording_export.h"
#include "report/sections/recording_report.h"
#include "store/history.h"
#include "supervisor/recording/recorder.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <fmt/core.h>

namespace clgauge::cli {
namespace {

RecordingRequest recordingRequestFrom(const Arguments& arguments) {
    RecordingRequest request{
        .command = arguments.record.command, .history = historyFolder(), .inTerminal = true};
    for (const std::string& text : arguments.localSizes) {
        const auto [kernel, size] = parseKernelLocalSize(text);
        if (request.localSizes.try_emplace(kernel, size).first->second != size)
            throw InputError(fmt::format("--local-size gives {} two sizes. Record once with each.", kernel));
    }
    const std::optional<std::string>& setup = arguments.kernel.saveSetup;
    if (arguments.record.capture.has_value() != setup.has_value())
        throw InputError(
            "--capture and --save-setup go together, as in --capture blur --save-setup blur.json.");
    if (arguments.record.capture && setup) {
        const CaptureRequest capture = parseCaptureRequest(*arguments.record.capture);
        request.capture = LaunchToCapture{capture.kernel, capture.launch, pathFromUtf8(*setup)};
    }
    return request;
}

void tellOfCapture(Terminal& messages, const RecordingOutcome& outcome, const std::string& setup) {
    messages.gap();
    if (!outcome.captureProblem.empty()) {
        messages.paragraph({outcome.captureProblem, Tone::Bad});
        return;
    }
    for (const std::string& remark : outcome.captureRemarks)
        messages.paragraph({remark, &remark == outcome.captureRemarks.data() ? Tone::Strong : Tone::Warning});
    messages.line(
        {{fmt::format("To tune it: clgauge kernel {} --local-size sweep", shellWord(setup)), Tone::Faint}});
}

void suggestCapture(Terminal& messages, const Recording& recording) {
    if (recording.kernels.empty() || 20 * recording.kernels.front().total < recording.program.elapsed)
        return;
    messages.gap();
    messages.paragraph(
        {fmt::format("To tune its costliest kernel, record again with --capture {} --save-setup hot.json",
                     shellWord(recording.kernels.front().name)),
         Tone::Faint});
}

} // namespace

ExitStatus recordCommand(const Arguments& arguments) {
    const RecordingRequest request = recordingRequestFrom(arguments);
    OutputFiles files(arguments, Subject::Recording);
    files.spare(mapped(request.command, pathFromUtf8));

    const RecordingOutcome outcome = recordProgram(request);
    const CommandLine commandLine =
        arguments.record.includeCommand ? CommandLine::Included : CommandLine::LeftOut;
    files.writeWith([&](const auto& path) { exportRecording(outcome.recording, path, commandLine); });

    Terminal messages(stderr);
    printSection(messages, doc::recordingReport(outcome.recording, arguments.medium()).body);
    if (arguments.kernel.saveSetup)
        tellOfCapture(messages, outcome, *arguments.kernel.saveSetup);
    else if (arguments.localSizes.empty())
        suggestCapture(messages, outcome.recording);
    if (!arguments.outputs.empty())
        messages.gap();
    const bool written = files.announce() && outcome.captureProblem.empty();
    const int status = endLike(outcome.ending);
    return status == 0 && !written ? ExitStatus::BadUsage : static_cast<ExitStatus>(status);
}

} // namespace clgauge::cli
