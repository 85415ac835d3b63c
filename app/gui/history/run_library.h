#pragma once

#include "analysis/compare/comparison.h"
#include "gui/history/claim_library.h"
#include "gui/history/history_thread.h"
#include "gui/history/run_record.h"

#include <optional>
#include <set>

namespace clgauge::gui {

/// Every run that the window can show: the references, the history and the opened files. Of a thousand runs
/// it keeps only the summaries in memory. No method waits for the disk.
class RunLibrary final : public QObject {
    Q_OBJECT
public:
    /// Gets the run, or else null and the reason.
    using Loaded = std::function<void(const SharedRun& run, const QString& problem)>;

    /// Without a folder, runs last only as long as this object.
    explicit RunLibrary(QString historyFolder);
    ~RunLibrary() override;

    /// The reference runs, the history (oldest first), then the opened files. Any change moves them: keep
    /// ids.
    const std::vector<RunRecord>& records() const { return records_; }
    const RunRecord* find(int id) const;
    /// Rises with every change but a live run's new figures.
    int revision() const { return revision_; }

    const QString& historyFolder() const { return folder_; }
    /// Why the folder cannot be listed.
    const QString& historyProblem() const { return historyProblem_; }
    /// For a folder on a network, whose changes the system does not report.
    void lookAgain();
    /// Only where there is a folder.
    HistoryThread& history() { return *history_; }
    ClaimLibrary& claims() { return claims_; }
    /// The next listing tells of this run through added().
    void expect(const std::string& key) { toShow_ = key; }

    /// Reads the run off this thread unless it is in memory. `loaded` is called once, from the event loop,
    /// unless `receiver` has gone by then.
    void load(int id, QObject* receiver, Loaded loaded);
    /// Brings this record's `run` into memory and keeps it up to date, in place of the one held before.
    void hold(int id);

    /// A file that is open already is replaced, and one of the history is not listed twice.
    void addOpened(SharedRun run, const QString& path);
    /// The runs in a saved comparison, as opened files under their labels. Returns their ids, without
    /// added().
    std::vector<int> addCompared(const std::vector<Source>& sources, const QString& path);
    /// A run that the history could not take is whole in this run file now.
    void markSaved(int id, const QString& path);
    /// Only an opened file, or a run that the history could not take.
    void close(int id);

    /// The one run that is being measured. Returns the run file to save it in; empty without a history. It
    /// takes the place and the file of `replaced`, if that is the id of the run that it continues.
    QString beginRun(SharedRun planned, int replaced = 0);
    void updateRun(SharedRun run, const QString& savingProblem, bool finished);

signals:
    /// The user has started, opened or restored this run.
    void added(int id);
    void changed();

private:
    RunRecord* recordOf(int id);
    RunRecord& insert(RunRecord record);
    void takeListing(const std::vector<HistoryEntry>& entries, const QString& problem);
    void loadHeld();
    void releaseUnheld();
    void revise();

    QString folder_;
    ClaimLibrary claims_{folder_};
    std::vector<RunRecord> records_;
    int lastId_ = 0;
    int revision_ = 0;
    int held_ = 0;
    int live_ = 0;
    std::set<int> unsettled_; ///< Our own runs, until the listings come from after their end.
    std::string toShow_;      ///< The key of a run that the user has just brought into the history.
    QString historyProblem_;
    std::optional<HistoryThread> history_;
    QThreadPool readers_;
};

} // namespace clgauge::gui
