#pragma once

#include "model/recording.h"

#include <QDateTime>
#include <QObject>
#include <QThreadPool>

#include <memory>
#include <vector>

namespace clgauge::gui {

/// Never changed once it is shared, so any thread may read it.
using SharedRecording = std::shared_ptr<const Recording>;

struct RecordingEntry {
    int id = 0;
    QString name; ///< The program's, or an opened file's.
    QDateTime started;
    QString path;              ///< Empty where the history could not take it.
    bool kept = false;         ///< In the history.
    SharedRecording recording; ///< Null until it is held, and if it cannot be read.
    QString problem;           ///< Why it cannot be read, or else why no file has it.
    QString output;            ///< The end of what the program printed, if this window ran it.

    /// "ffmpeg, 31 Jan 14:02:09".
    QString title() const;
};

/// The recordings that the window can show: those of the history, and opened files.
class RecordingLibrary final : public QObject {
    Q_OBJECT
public:
    explicit RecordingLibrary(QString historyFolder);

    /// The newest first. Any change moves them: keep ids.
    const std::vector<RecordingEntry>& entries() const { return entries_; }
    const RecordingEntry* find(int id) const;
    /// Whether closing the window would lose one.
    bool anyUnsaved() const;

    /// Takes up what the history's folder now holds, off this thread.
    void lookAgain();
    /// Reads these off this thread, and lets the others of the history go from memory.
    void hold(const std::vector<int>& ids);

    /// It takes the place of an entry with the same path.
    void add(RecordingEntry entry);
    /// Lists it without reading it, and returns its id. It is not told of through added().
    int addFile(const QString& path);
    void markSaved(int id, const QString& path);
    /// Deletes the file of one that is in the history. Throws InputError.
    void remove(int id);

signals:
    /// The user has made or opened this one.
    void added(int id);
    void changed();

private:
    RecordingEntry* entryOf(int id);
    int insert(RecordingEntry entry);

    QString folder_;
    std::vector<RecordingEntry> entries_;
    std::vector<int> held_;
    int lastId_ = 0;
    QThreadPool disk_;
};

} // namespace clgauge::gui
