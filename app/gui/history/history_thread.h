#pragma once

#include "store/history.h"

#include <QFileSystemWatcher>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <functional>

namespace clgauge::gui {

/// Works on the history's folder off the window's thread, and follows what other processes do there.
class HistoryThread final : public QObject {
public:
    using Change = std::function<void(History&)>;
    /// The problem is empty if all went well.
    using Done = std::function<void(const QString& problem)>;
    using Listener = std::function<void(const std::vector<HistoryEntry>&, const QString& problem)>;

    /// The listener hears of the whole folder soon, and again after each change.
    HistoryThread(QString folder, Listener listener);

    /// `done` is called after every listing from before the change, and before any from after it.
    void change(Change change, Done done);
    void lookAgain();

    /// While it is quiet it does nothing unasked, so as not to disturb a run.
    void setQuiet(bool quiet) { quiet_ = quiet; }

private:
    enum class Step { List, Read, ListAndRead };

    void start(Change change, Done done, Step step);
    void work(const Change& change, const Done& done, Step step);
    void publish(const std::vector<HistoryEntry>& entries, const QString& problem);

    QString folder_;
    Listener listener_;
    bool quiet_ = false;
    int pending_ = 0;
    QFileSystemWatcher watcher_;
    QTimer nextScan_;
    History history_; ///< The thread's, like the problem.
    QString scanProblem_;
    QThreadPool thread_; ///< Last, so that its work has ended before the rest goes.
};

} // namespace clgauge::gui
