#pragma once

#include "gui/engine_thread.h"
#include "store/run_summary.h"

#include <QDateTime>
#include <QString>

namespace clgauge::gui {

/// A run that the window can show, whether or not it is in memory.
struct RunRecord {
    enum class Source { History, File, Reference };
    enum class State {
        Measuring,
        Done,
        Stopped,
        Failed,
        Interrupted, ///< By a crash or a power cut.
        Elsewhere,   ///< Another window is measuring it.
        Damaged,     ///< Cannot be read; `problem` says why.
    };

    int id = 0; ///< From 1, and never used for another run while the window is open.
    Source source = Source::History;
    State state = State::Done;
    RunSummary summary;
    QDateTime started;
    SharedRun run; ///< Null unless it is in memory. Workspace::load() gives it either way.
    QString path;  ///< The run file that holds it, if there is one.
    QString problem;

    /// The name that the user gave it, else its file's, else what was measured.
    QString title() const;
    /// When it was made, and whatever is unusual about it: "Today 14:02, interrupted".
    QString subtitle() const;
    /// Whether closing the window would lose a figure or a fault.
    bool unsaved() const;
};

} // namespace clgauge::gui
