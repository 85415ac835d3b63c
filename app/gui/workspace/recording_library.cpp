#include "gui/workspace/recording_library.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "store/kept_recordings.h"
#include "store/recording_file.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QFile>
#include <QFileInfo>
#include <QLocale>

#include <algorithm>
#include <tuple>
#include <utility>

namespace clgauge::gui {

QString RecordingEntry::title() const {
    constexpr int longestName = 60;
    return joinFilled(
        {name.left(longestName), QLocale::c().toString(started.toLocalTime(), "d MMM hh:mm:ss")}, ", ");
}

RecordingLibrary::RecordingLibrary(QString historyFolder) : folder_(std::move(historyFolder)) {
    disk_.setMaxThreadCount(1);
}

const RecordingEntry* RecordingLibrary::find(int id) const {
    return firstWhere(entries_, [id](const RecordingEntry& entry) { return entry.id == id; });
}

RecordingEntry* RecordingLibrary::entryOf(int id) {
    return firstWhere(entries_, [id](const RecordingEntry& entry) { return entry.id == id; });
}

bool RecordingLibrary::anyUnsaved() const {
    return std::ranges::any_of(entries_, [](const RecordingEntry& entry) { return entry.path.isEmpty(); });
}

void RecordingLibrary::lookAgain() {
    if (folder_.isEmpty())
        return;
    disk_.start([this] {
        QMetaObject::invokeMethod(this, [this, listed = keptRecordings(toPath(folder_))] {
            const std::size_t before = entries_.size();
            for (const KeptRecording& kept : listed) {
                const QString path = QFileInfo(kept.file).absoluteFilePath();
                if (std::ranges::find(entries_, path, &RecordingEntry::path) == entries_.end())
                    insert({.name = toQt(kept.program),
                            .started = QDateTime::fromString(toQt(kept.started), Qt::ISODate),
                            .path = path,
                            .kept = true});
            }
            if (entries_.size() != before)
                emit changed();
        });
    });
}

void RecordingLibrary::hold(const std::vector<int>& ids) {
    const std::vector<int> before = std::exchange(held_, ids);
    for (RecordingEntry& entry : entries_) {
        if (!contains(ids, entry.id) && entry.kept)
            entry.recording.reset();
        if (!contains(ids, entry.id) || contains(before, entry.id) || entry.recording)
            continue;
        disk_.start([this, id = entry.id, path = entry.path] {
            SharedRecording read;
            const QString problem =
                problemOf([&] { read = std::make_shared<const Recording>(readRecording(toPath(path))); });
            QMetaObject::invokeMethod(this, [this, id, read, problem] {
                if (RecordingEntry* waiting = entryOf(id)) {
                    waiting->recording = read;
                    waiting->problem = problem;
                    emit changed();
                }
            });
        });
    }
}

int RecordingLibrary::insert(RecordingEntry entry) {
    entry.id = ++lastId_;
    const auto older = std::ranges::find_if(entries_, [&](const RecordingEntry& other) {
        return std::tie(other.started, other.path) < std::tie(entry.started, entry.path);
    });
    return entries_.insert(older, std::move(entry))->id;
}

void RecordingLibrary::add(RecordingEntry entry) {
    entry.started = QDateTime::fromString(toQt(entry.recording->environment.started), Qt::ISODate);
    const auto same = std::ranges::find(entries_, entry.path, &RecordingEntry::path);
    if (same != entries_.end() && !entry.path.isEmpty()) {
        entry.kept = entry.kept || same->kept;
        entry.name = same->name;
        entries_.erase(same);
    }
    emit added(insert(std::move(entry)));
    emit changed();
}

int RecordingLibrary::addFile(const QString& path) {
    const QFileInfo file(path);
    const auto same = std::ranges::find(entries_, file.absoluteFilePath(), &RecordingEntry::path);
    return same != entries_.end() ? same->id
                                  : insert({.name = file.fileName(), .path = file.absoluteFilePath()});
}

void RecordingLibrary::markSaved(int id, const QString& path) {
    if (RecordingEntry* entry = entryOf(id); entry != nullptr && entry->path.isEmpty()) {
        entry->path = path;
        entry->problem.clear();
        emit changed();
    }
}

void RecordingLibrary::remove(int id) {
    const RecordingEntry* entry = find(id);
    if (entry == nullptr)
        return;
    if (QFile file(entry->path); entry->kept && file.exists() && !file.remove())
        throw InputError(QString("Cannot delete %1: %2.").arg(entry->path, file.errorString()).toStdString());
    std::erase_if(entries_, [id](const RecordingEntry& other) { return other.id == id; });
    emit changed();
}

} // namespace clgauge::gui
