#pragma once

#include "analysis/compare/opened_runs.h"
#include "gui/workspace/workspace.h"
#include "report/export.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <vector>

namespace clgauge::gui {

struct RecordingEntry;

/// Opens and exports runs and recordings, off the window's thread. No method waits for the user or the disk.
class RunFiles final : public QObject {
    Q_OBJECT
public:
    using Then = std::function<void()>;

    RunFiles(Workspace& workspace, QWidget* window);

    void open(const QStringList& paths);
    /// While the files of one open() join the workspace. Only the last of them is worth drawing.
    bool adding() const { return adding_; }

    /// Exports that run, or this machine's listing for 0.
    void askToExport(int id, const ExportFormat& format);
    void askToExport(const std::shared_ptr<const Comparison>& comparison, Shown shown,
                     const ExportFormat& format);
    void askToExport(const RecordingEntry& entry, const ExportFormat& format);
    void askToExport(const std::shared_ptr<const RecordingComparison>& comparison,
                     const ExportFormat& format);

    /// Calls `then` once each of these runs is whole in the history or a run file, or the user has let it
    /// go; otherwise never. An export does not count.
    void offerToSave(std::vector<int> ids, Then then);

signals:
    /// "Opening run.json…" while `busy`, and then what came of it, or nothing.
    void statusChanged(const QString& status, bool busy);
    /// open() was given a kernel's source or set-up, or a reference run's word.
    void kernelNamed(const QString& path);
    void referenceNamed(int id);
    /// The runs of a saved comparison have joined the workspace, as these records.
    void comparisonOpened(const clgauge::OpenedRuns& saved, const std::vector<int>& records);
    /// adding() is over.
    void added();

private:
    using Done = std::function<void(const QString& problem)>;
    struct Reading {
        Then add;
        QString problem;
    };

    /// For any thread. Returns what is then to be done on the window's.
    Then read(const QString& path);
    void addAll(const std::vector<Reading>& readings);
    void write(int id, const SharedRun& run, const QString& path, Disclosure disclosure, const Done& done);
    void onDisk(std::function<void()> work, Done done);
    /// Says that the file is being saved, and returns what says how that went.
    Done tellingOf(const QString& path);
    void saveEach(std::vector<int> ids, const Then& then);

    Workspace& workspace_;
    QWidget* window_;
    bool adding_ = false;
    QThreadPool disk_;
};

} // namespace clgauge::gui
