#include "supervisor/recording/recorder.h"

#include "analysis/recording/recording_answer.h"
#include "analysis/recording/recording_findings.h"
#include "supervisor/launch_capture.h"
#include "supervisor/recording/history_figures.h"
#include "supervisor/recording/log_summary.h"
#include "system/machine/environment.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <chrono>
#include <future>
#include <utility>

namespace clgauge {
namespace {

std::vector<RecordingFinding> findingsOnLog(const ProgramEnding& ending, const logged::LogOutcome& log) {
    std::vector<RecordingFinding> findings;
    if (!ending.whyEmpty.empty())
        findings.push_back({"nothing-recorded", Severity::Warning, ending.whyEmpty});
    if (ending.stopped)
        findings.push_back({"program-stopped", Severity::Warning,
                            "The program was stopped, so this is only what it had done by then."});
    else if (ending.signal != 0)
        findings.push_back(
            {"program-killed", Severity::Warning,
             "The program was ended by " + ending.words + ", so this is what it had done by then."});
    for (const std::string& gap : log.gaps)
        findings.push_back({std::string(logIncomplete), Severity::Warning, gap});
    for (const logged::Resizing& resizing : log.resizings) {
        const bool always = resizing.applied > 0 && resizing.applied == resizing.launches;
        findings.push_back({.kind = always ? "local-size-replaced" : "local-size-not-replaced",
                            .severity = always ? Severity::Note : Severity::Warning,
                            .message = resizing.account,
                            .kernel = resizing.kernel});
    }
    return findings;
}

Recording summaryOfProgram(const RecordedProgram& program, const std::filesystem::path& history) {
    LogSummary summary(program.ending().totals.elapsed, program.logs() / "sorting");
    const logged::LogOutcome log = logged::readLogs(program.logs(), summary);
    SummarisedLog summarised = summary.finish();
    Recording& recording = summarised.recording;

    std::map<std::uint32_t, KnownFigures> known;
    const auto figuresOf = [&](std::uint32_t device) -> const KnownFigures& {
        if (!known.contains(device))
            known[device] = figuresFromHistory(recording.devices.at(device), history);
        return known[device];
    };
    recording.findings = findingsOnLog(program.ending(), log);
    for (RecordingFinding& finding : findingsOf(recording, summarised.habits, figuresOf))
        recording.findings.push_back(std::move(finding));
    return std::move(recording);
}

void saveCapture(const LaunchCapture& capture, const std::filesystem::path& worker,
                 const std::atomic<bool>* stop, RecordingOutcome& outcome) {
    try {
        Supervisor supervisor({.worker = worker});
        auto saving = std::async(std::launch::async, [&] { return capture.save(supervisor); });
        while (saving.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (stop != nullptr && *stop)
                supervisor.stop();
        }
        SavedCapture saved = saving.get();
        outcome.captureRemarks = std::move(saved.notes);
        outcome.captureRemarks.insert(outcome.captureRemarks.begin(), saved.summary);
        outcome.captureDevice = saved.device;
    } catch (const InputError& error) {
        outcome.captureProblem = error.what();
    } catch (const WorkerError& error) {
        outcome.captureProblem = error.what();
    }
}

} // namespace

RecordingOutcome recordProgram(const RecordingRequest& request,
                               const std::function<void(const RecordingProgress&)>& observer,
                               const std::atomic<bool>* stop) {
    if (request.command.empty())
        throw InputError("Name the program to record.");
    ProgramRequest start{.words = request.command,
                         .folder = request.folder,
                         .localSizes = request.localSizes,
                         .inTerminal = request.inTerminal,
                         .layer = request.layer};
    std::optional<LaunchCapture> capture;
    if (request.capture) {
        capture.emplace(CaptureRequest{request.capture->kernel, request.capture->launch},
                        request.capture->setup);
        start.variables = capture->environment(request.command.front());
    }
    const auto tell = [&](bool summarising, const ProgramProgress& progress) {
        if (observer)
            observer({summarising, progress.elapsed, progress.commands, progress.output});
    };
    const Environment environment = currentEnvironment();
    const RecordedProgram program(start, [&](const ProgramProgress& progress) {
        tell(false, progress);
        return stop == nullptr || !*stop;
    });
    const ProgramEnding& ending = program.ending();
    tell(true, ending.totals);

    RecordingOutcome outcome{summaryOfProgram(program, request.history), ending};
    Recording& recording = outcome.recording;
    recording.environment = environment;
    recording.environment.elapsed = std::chrono::round<std::chrono::milliseconds>(ending.totals.elapsed);
    recording.program.name = fileNameIn(request.command.front());
    recording.program.command = request.command;
    recording.program.exitStatus = ending.status;
    recording.program.signal = ending.signal;
    // Whoever stops a program once its launch has passed still wants the set-up.
    if (capture)
        saveCapture(*capture, request.worker, ending.stopped ? nullptr : stop, outcome);
    return outcome;
}

} // namespace clgauge
