#pragma once

#include "gui/engine_thread.h"

#include <QDateTime>
#include <QString>

#include <functional>

namespace clgauge::gui {

/// A run that the Compare page offers. It is read only once the user asks for it.
struct Candidate {
    enum class Kind { Run, Reference, Machine };

    QString key; ///< Unique, and the same for as long as the run exists.
    Kind kind = Kind::Run;
    QString title;   ///< Its name or file name; empty for a run that has neither, which goes by its date.
    QString details; ///< "Today 14:02, quick suite, NVIDIA H100". Searched, like the title.
    QDateTime started;
    bool finished = true; ///< Has figures and is not being measured, so it can be compared by default.

    SharedRun run;                   ///< Where it is in memory already.
    std::function<SharedRun()> load; ///< Otherwise. Called off the window's thread; throws InputError.
};

} // namespace clgauge::gui
