#include "gui/history/history_thread.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"

#include <QFileInfo>

#include <algorithm>

namespace clgauge::gui {

HistoryThread::HistoryThread(QString folder, Listener listener)
    : folder_(std::move(folder)), listener_(std::move(listener)), history_(toPath(folder_)) {
    thread_.setMaxThreadCount(1);
    nextScan_.setSingleShot(true);
    connect(&nextScan_, &QTimer::timeout, this, [this] {
        if (!quiet_)
            change({}, {});
    });
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &HistoryThread::lookAgain);
    // Nothing is read for the first listing, so that it comes at once.
    start({}, {}, Step::List);
}

void HistoryThread::change(Change change, Done done) {
    start(std::move(change), std::move(done), Step::ListAndRead);
}

void HistoryThread::start(Change change, Done done, Step step) {
    ++pending_;
    thread_.start(
        [this, change = std::move(change), done = std::move(done), step] { work(change, done, step); });
}

void HistoryThread::lookAgain() {
    // Saving one run changes the folder several times.
    constexpr int settling = 150; // ms
    if (!nextScan_.isActive() || nextScan_.interval() > settling)
        nextScan_.start(settling);
}

void HistoryThread::work(const Change& change, const Done& done, Step step) {
    using Clock = std::chrono::steady_clock;
    const QString refusal = change ? problemOf([&] { change(history_); }) : QString();
    if (step != Step::Read)
        scanProblem_ = problemOf([this] { history_.scan(); });
    // In slices, so that a thousand new files come in by and by, and hold up no renaming.
    const Clock::time_point until = Clock::now() + std::chrono::milliseconds(400);
    problemOf([&] {
        bool read = step != Step::List;
        while (read && history_.readNext())
            read = Clock::now() < until;
    });
    QMetaObject::invokeMethod(this,
                              [this, done, refusal, entries = history_.entries(), problem = scanProblem_] {
                                  if (done)
                                      done(refusal);
                                  publish(entries, problem);
                              });
}

void HistoryThread::publish(const std::vector<HistoryEntry>& entries, const QString& problem) {
    const auto any = [&](HistoryEntry::State state) {
        return std::ranges::any_of(entries,
                                   [state](const HistoryEntry& entry) { return entry.state == state; });
    };
    // What came between the scan and the watch would go unnoticed.
    if (watcher_.directories().isEmpty() && QFileInfo(folder_).isDir() && watcher_.addPath(folder_))
        lookAgain();
    // No event tells of a lock that a crash has freed, or of the first run in a folder that was not there.
    if ((any(HistoryEntry::State::Live) || watcher_.directories().isEmpty()) && !nextScan_.isActive())
        nextScan_.start(std::chrono::seconds(3));
    if (--pending_ == 0 && !quiet_ && any(HistoryEntry::State::Unread))
        start({}, {}, Step::Read);
    listener_(entries, problem);
}

} // namespace clgauge::gui
