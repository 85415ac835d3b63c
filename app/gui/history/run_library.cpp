#include "gui/history/run_library.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "store/reference_runs.h"
#include "text/lists.h"

#include <QDir>
#include <QPointer>

#include <algorithm>
#include <map>
#include <utility>

namespace clgauge::gui {
namespace {

RunRecord referenceRecord(const ReferenceRun& reference) {
    RunRecord record{.source = RunRecord::Source::Reference, .key = reference.word};
    record.setSummary({.name = reference.title,
                       .started = reference.date,
                       .subject = "Full suite",
                       .devices = {{.id = reference.deviceId,
                                    .name = reference.device,
                                    .driverVersion = reference.driver,
                                    .index = reference.deviceIndex}}});
    return record;
}

bool listedBefore(const RunRecord& left, const RunRecord& right) {
    if (left.source != right.source)
        return left.source < right.source;
    return left.source == RunRecord::Source::History && left.summary.started < right.summary.started;
}

} // namespace

RunLibrary::RunLibrary(QString historyFolder) : folder_(std::move(historyFolder)) {
    connect(&claims_, &ClaimLibrary::changed, this, &RunLibrary::changed);
    for (const ReferenceRun& reference : referenceRuns())
        insert(referenceRecord(reference));
    if (!folder_.isEmpty())
        history_.emplace(folder_, [this](const std::vector<HistoryEntry>& entries, const QString& problem) {
            takeListing(entries, problem);
        });
}

RunLibrary::~RunLibrary() {
    readers_.clear();
    readers_.waitForDone();
}

const RunRecord* RunLibrary::find(int id) const {
    return firstWhere(records_, [id](const RunRecord& record) { return record.id == id; });
}

RunRecord* RunLibrary::recordOf(int id) {
    return firstWhere(records_, [id](const RunRecord& record) { return record.id == id; });
}

RunRecord& RunLibrary::insert(RunRecord record) {
    record.id = ++lastId_;
    record.current = record.run;
    const auto place = std::upper_bound(records_.begin(), records_.end(), record, listedBefore);
    return *records_.insert(place, std::move(record));
}

void RunLibrary::revise() {
    if (!std::is_sorted(records_.begin(), records_.end(), listedBefore))
        std::stable_sort(records_.begin(), records_.end(), listedBefore);
    ++revision_;
    emit changed();
}

void RunLibrary::load(int id, QObject* receiver, Loaded loaded) {
    const RunRecord* record = find(id);
    if (const SharedRun run = record != nullptr ? record->current.lock() : nullptr;
        run || record == nullptr) {
        QMetaObject::invokeMethod(
            receiver,
            [loaded = std::move(loaded), run] { loaded(run, run ? "" : "That run is no longer there."); },
            Qt::QueuedConnection);
        return;
    }
    readers_.start([this, id, source = record->source, key = record->key, path = toPath(record->path),
                    stamp = record->stamp, receiver = QPointer(receiver), loaded = std::move(loaded)] {
        SharedRun run;
        const QString problem = problemOf([&] {
            run = std::make_shared<const Run>(source == RunRecord::Source::Reference ? openRun(key)
                                                                                     : readFromHistory(path));
        });
        QMetaObject::invokeMethod(this, [=, this] {
            if (RunRecord* read = recordOf(id);
                read != nullptr && read->stamp == stamp && read->current.expired())
                read->current = run;
            if (receiver)
                loaded(run, problem);
        });
    });
}

void RunLibrary::hold(int id) {
    if (std::exchange(held_, id) == id)
        return;
    releaseUnheld();
    loadHeld();
}

void RunLibrary::loadHeld() {
    RunRecord* record = recordOf(held_);
    if (record == nullptr)
        return;
    if (const SharedRun run = record->current.lock()) {
        record->run = run;
        return;
    }
    load(held_, this,
         [this, id = held_, stamp = record->stamp](const SharedRun& run, const QString& problem) {
             RunRecord* read = recordOf(id);
             // Where its file has changed meanwhile, another reading is under way.
             if (read == nullptr || id != held_ || read->stamp != stamp)
                 return;
             read->run = run;
             if (!run)
                 read->state = RunRecord::State::Damaged;
             else if (read->state == RunRecord::State::Damaged)
                 read->setSummary(summarise(*run));
             read->problem = problem;
             revise();
         });
}

void RunLibrary::releaseUnheld() {
    for (RunRecord& record : records_) {
        const bool readable = record.source == RunRecord::Source::Reference ||
                              (record.source == RunRecord::Source::History && !record.path.isEmpty());
        if (readable && record.id != held_ && record.id != live_)
            record.run.reset();
    }
}

void RunLibrary::addOpened(SharedRun run, const QString& path) {
    const QFileInfo file(path);
    if (history_ && QDir(folder_) == file.dir() && file.suffix() == "json" &&
        !file.fileName().startsWith('.')) {
        history_->change({}, [this, key = file.fileName().toStdString()](const QString&) { toShow_ = key; });
        return;
    }
    std::erase_if(records_, [&](const RunRecord& record) {
        return record.source == RunRecord::Source::File && record.path == path;
    });
    RunRecord record{.source = RunRecord::Source::File, .run = std::move(run), .path = path};
    record.setSummary(summarise(*record.run));
    const int id = insert(std::move(record)).id;
    revise();
    emit added(id);
}

std::vector<int> RunLibrary::addCompared(const std::vector<Source>& sources, const QString& path) {
    std::erase_if(records_, [&](const RunRecord& record) {
        return record.source == RunRecord::Source::File && record.path == path;
    });
    std::vector<int> ids;
    std::vector<std::string> files;
    for (const Source& source : sources) {
        files.push_back(fileWordOf(source, files));
        RunRecord record{
            .source = RunRecord::Source::File, .run = source.run, .path = path, .key = files.back()};
        record.setSummary(summarise(*source.run));
        record.summary.name = source.label;
        ids.push_back(insert(std::move(record)).id);
    }
    revise();
    return ids;
}

void RunLibrary::markSaved(int id, const QString& path) {
    RunRecord* record = recordOf(id);
    if (record == nullptr)
        return;
    record->source = RunRecord::Source::File;
    record->path = path;
    record->key.clear();
    record->problem.clear();
    revise();
}

void RunLibrary::close(int id) {
    std::erase_if(records_,
                  [id](const RunRecord& record) { return record.id == id && record.outsideHistory(); });
    revise();
}

QString RunLibrary::beginRun(SharedRun planned, int replaced) {
    RunRecord record{.run = std::move(planned)};
    record.setSummary(summarise(*record.run));
    record.state = RunRecord::State::Measuring;
    if (history_) {
        record.key = find(replaced) != nullptr ? find(replaced)->key : newHistoryKey(record.summary.started);
        record.path = QDir(folder_).filePath(toQt(record.key));
        history_->setQuiet(true);
    }
    std::erase_if(records_, [replaced](const RunRecord& other) { return other.id == replaced; });
    live_ = insert(std::move(record)).id;
    unsettled_.insert(live_);
    revise();
    emit added(live_);
    return find(live_)->path;
}

void RunLibrary::updateRun(SharedRun run, const QString& savingProblem, bool finished) {
    RunRecord& record = *recordOf(live_);
    const bool unsaved = record.unsaved();
    if (run) {
        record.current = run;
        record.run = std::move(run);
    }
    record.problem = savingProblem;
    if (history_)
        record.path = savingProblem.isEmpty() ? QDir(folder_).filePath(toQt(record.key)) : QString();
    if (!finished) {
        revision_ += record.unsaved() != unsaved ? 1 : 0;
        emit changed();
        return;
    }
    record.setSummary(summarise(*record.run));
    const int id = std::exchange(live_, 0);
    releaseUnheld();
    if (history_) {
        history_->setQuiet(false);
        history_->change({}, [this, id](const QString&) { unsettled_.erase(id); });
    }
    revise();
}

void RunLibrary::lookAgain() {
    claims_.lookAgain();
    if (history_)
        history_->lookAgain();
}

void RunLibrary::takeListing(const std::vector<HistoryEntry>& entries, const QString& problem) {
    bool different = std::exchange(historyProblem_, problem) != problem;
    std::map<std::string_view, const HistoryEntry*> unmatched;
    for (const HistoryEntry& entry : entries)
        unmatched[entry.key] = &entry;

    const auto stampOfHeld = [this] { return find(held_) != nullptr ? find(held_)->stamp : FileStamp{}; };
    const FileStamp heldBefore = stampOfHeld();
    std::set<int> gone;
    for (RunRecord& record : records_) {
        if (record.source != RunRecord::Source::History)
            continue;
        const auto match = unmatched.extract(record.key);
        // Memory has more of these than the folder does.
        if (unsettled_.contains(record.id) || record.path.isEmpty())
            continue;
        if (match.empty())
            gone.insert(record.id);
        else
            different = record.take(*match.mapped()) || different;
    }
    std::erase_if(records_, [&](const RunRecord& record) { return gone.contains(record.id); });
    for (const auto& [key, entry] : unmatched) {
        RunRecord record{.id = ++lastId_,
                         .state = RunRecord::State::Unread,
                         .path = QDir(folder_).filePath(toQt(key)),
                         .key = entry->key};
        record.take(*entry);
        records_.push_back(std::move(record));
    }
    if (stampOfHeld() != heldBefore)
        loadHeld();
    if (different || !gone.empty() || !unmatched.empty())
        revise();

    const RunRecord* wanted = firstWhere(records_, [this](const RunRecord& record) {
        return record.source == RunRecord::Source::History && record.key == toShow_;
    });
    if (!std::exchange(toShow_, {}).empty() && wanted != nullptr)
        emit added(wanted->id);
}

} // namespace clgauge::gui
