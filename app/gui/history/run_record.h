#pragma once

#include "gui/jobs/engine_thread.h"
#include "store/history.h"

#include <QDateTime>
#include <QString>

namespace clgauge::gui {

/// A run that the window can show, whether or not it is in memory.
struct RunRecord {
    enum class Source { Reference, History, File };
    enum class State {
        Measuring,
        Done,
        Stopped,
        Failed,
        Interrupted, ///< By a crash or a power cut.
        Elsewhere,   ///< Another window is measuring it.
        Unread,      ///< New in the history's folder, so its summary is still to come.
        Damaged,     ///< Cannot be read.
    };

    int id = 0; ///< From 1, and never used for another run while the window is open.
    Source source = Source::History;
    State state = State::Done;
    RunSummary summary;
    QDateTime started;
    SharedRun run;   ///< Null unless it is in memory. RunLibrary::load() gives it either way.
    QString path;    ///< The run file that holds it, if there is one.
    QString problem; ///< Why it cannot be read, or else why the history does not have it.

    // The library's own.
    std::string key; ///< In the history, a reference run's word, or its file's name in a saved comparison.
    FileStamp stamp;
    std::weak_ptr<const Run> current; ///< Unless its file has changed since it was read.

    /// The name that the user gave it, else its file's, else what was measured.
    QString title() const;
    /// "Today 14:02".
    QString when() const;
    /// Whatever is unusual about it: "interrupted", "stopped, not saved".
    QString condition() const;
    /// Both of those, and what was measured where the title does not say.
    QString subtitle() const;
    /// Whether closing the window would lose a figure or a fault.
    bool unsaved() const;
    /// Whether it can be renamed and deleted.
    bool atRestInHistory() const;
    /// An opened file, or an ended run that the history could not take. Only such a run can be closed.
    bool outsideHistory() const;

    /// Also sets `started` and `state`.
    void setSummary(RunSummary latest);
    /// Takes what the folder now says of it. Returns whether anything that is shown has changed.
    bool take(const HistoryEntry& entry);
};

} // namespace clgauge::gui
