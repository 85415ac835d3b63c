#pragma once

#include "gui/history/history_edits.h"
#include "gui/workspace/job_queue.h"

namespace clgauge::gui {

class RecordingJob;
class RecordingLibrary;

/// All that the window knows: the devices, the runs, the recordings, and the jobs. It has no widgets.
class Workspace final : public QObject {
    Q_OBJECT
public:
    /// Without a folder, there is no history.
    Workspace(const SupervisorOptions& options, const QString& historyFolder);
    ~Workspace() override;

    MachineListing& machines() { return machines_; }
    const MachineListing& machines() const { return machines_; }
    RunLibrary& library() { return library_; }
    const RunLibrary& library() const { return library_; }
    HistoryEdits& edits() { return edits_; }
    const HistoryEdits& edits() const { return edits_; }
    JobQueue& jobs() { return jobs_; }
    const JobQueue& jobs() const { return jobs_; }
    RecordingLibrary& recordings() { return *recordings_; }
    RecordingJob& recorder() { return *recorder_; }
    /// With a run or a recorded program. No other may start, since they would slow each other down.
    bool busy() const;

    /// The drivers and devices found so far, here and on the other machines. Never null.
    const SharedRun& machine() const { return machines_.whole(); }
    const std::vector<RunRecord>& records() const { return library_.records(); }
    const RunRecord* findRecord(int id) const { return library_.find(id); }

    /// The ids of the devices that the next run would measure.
    const std::vector<std::string>& checkedDevices() const { return checked_; }
    void setCheckedDevices(const std::vector<std::string>& devices);

signals:
    /// Of machine(), records() or the recordings: a few times a second during a run.
    void changed();
    void checksChanged();

private:
    MachineListing machines_;
    RunLibrary library_;
    HistoryEdits edits_{library_};
    JobQueue jobs_;
    std::unique_ptr<RecordingLibrary> recordings_;
    std::unique_ptr<RecordingJob> recorder_;
    std::vector<std::string> checked_;
};

} // namespace clgauge::gui
