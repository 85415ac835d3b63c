#pragma once

#include "gui/workspace/recording_library.h"
#include "supervisor/recording/recorder.h"

#include <atomic>
#include <optional>

namespace clgauge::gui {

/// Runs one program at a time, off the window's thread. Its recording goes to the history before the window
/// hears of it, and then to the library. That of a capture is dropped, since capturing distorts its times.
class RecordingJob final : public QObject {
    Q_OBJECT
public:
    /// `worker` is as in SupervisorOptions. The layer is beside one that is named.
    RecordingJob(RecordingLibrary& library, QString historyFolder, std::filesystem::path worker);
    /// Ends the program, and waits until its recording is kept.
    ~RecordingJob() override;

    /// Null while no program runs.
    const RecordingRequest* request() const { return request_ ? &*request_ : nullptr; }
    bool running() const { return request_.has_value(); }
    bool stopping() const { return stop_; }

    void start(RecordingRequest request);
    /// Ends the program, and keeps what was recorded.
    void stop();

signals:
    /// Of running() or stopping().
    void changed();
    /// With the end of what the program has printed.
    void progressed(const clgauge::RecordingProgress& progress, const QString& output);
    /// As in RecordingOutcome.
    void captured(const QString& setup, const std::string& device, const std::vector<std::string>& remarks);
    void failed(const QString& title, const QString& reason, const QString& output);

private:
    void work(const RecordingRequest& request);
    /// From the job's thread. `tell` is called on the window's.
    void finish(std::function<void()> tell);

    RecordingLibrary& library_;
    QString folder_;
    std::filesystem::path worker_;
    std::optional<RecordingRequest> request_;
    std::atomic<bool> stop_ = false;
    QThreadPool thread_;
};

} // namespace clgauge::gui
