#include "gui/workspace/recording_job.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "report/recording_export.h"
#include "store/kept_recordings.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <utility>

namespace clgauge::gui {
namespace {

/// As a terminal would leave it: without colours, and with only the last state of a line that is rewritten.
QString asPrinted(const std::string& output) {
    static const QRegularExpression unseen(R"(\x1b\[[0-9;?]*[A-Za-z]|\r+$|^.*\r(?=[^\r\n]))",
                                           QRegularExpression::MultilineOption);
    return toQt(QString::fromStdString(output).remove(unseen).toStdString());
}

} // namespace

RecordingJob::RecordingJob(RecordingLibrary& library, QString historyFolder, std::filesystem::path worker)
    : library_(library), folder_(std::move(historyFolder)), worker_(std::move(worker)) {}

RecordingJob::~RecordingJob() {
    stop_ = true;
    thread_.waitForDone();
}

void RecordingJob::start(RecordingRequest request) {
    if (running())
        return;
    if (!folder_.isEmpty())
        request.history = toPath(folder_);
    request.worker = worker_;
    request.layer = worker_.parent_path();
    stop_ = false;
    request_ = request;
    thread_.start([this, request] { work(request); });
    emit changed();
}

void RecordingJob::stop() {
    if (running() && !stop_.exchange(true))
        emit changed();
}

void RecordingJob::work(const RecordingRequest& request) {
    const auto observe = [this](const RecordingProgress& progress) {
        QMetaObject::invokeMethod(
            this, [this, progress, soFar = asPrinted(progress.output)] { emit progressed(progress, soFar); });
    };
    RecordingOutcome outcome;
    QString problem = problemOf([&] { outcome = recordProgram(request, observe, &stop_); });
    if (problem.isEmpty())
        problem = toQt(outcome.captureProblem);
    const QString output = asPrinted(outcome.ending.totals.output);

    if (request.capture && !problem.isEmpty() && stop_) {
        finish([] {});
    } else if (!problem.isEmpty()) {
        const QString title = request.capture ? "Nothing was captured" : "Nothing was recorded";
        finish([=, this] { emit failed(title, problem, output); });
    } else if (request.capture) {
        finish([this, setup = QFileInfo(request.capture->setup).absoluteFilePath(),
                device = outcome.captureDevice,
                remarks = outcome.captureRemarks] { emit captured(setup, device, remarks); });
    } else {
        RecordingEntry entry{.name = toQt(outcome.recording.program.name), .output = output};
        entry.problem = problemOf([&] {
            const std::filesystem::path file = fileToKeep(outcome.recording, request.history);
            exportRecording(outcome.recording, file);
            entry.path = QFileInfo(file).absoluteFilePath();
            entry.kept = true;
        });
        entry.recording = std::make_shared<const Recording>(std::move(outcome.recording));
        finish([this, entry] { library_.add(entry); });
    }
}

void RecordingJob::finish(std::function<void()> tell) {
    QMetaObject::invokeMethod(this, [this, tell = std::move(tell)] {
        request_.reset();
        tell();
        emit changed();
    });
}

} // namespace clgauge::gui
