#pragma once

#include "gui/history/run_library.h"

namespace clgauge::gui {

/// What the user does to the history. Each edit ends in a change of the library, or in failed().
class HistoryEdits final : public QObject {
    Q_OBJECT
public:
    explicit HistoryEdits(RunLibrary& library) : library_(library) {}

    void add(int id);
    void reword(int id, const RunWording& wording);
    void remove(int id);
    void undoRemoval();
    /// The title of the run that undoRemoval() would bring back.
    std::optional<QString> lastRemoved() const;

signals:
    /// Of lastRemoved().
    void changed();
    void failed(const QString& title, const QString& reason);

private:
    struct Removal {
        std::string key;
        QString title;
    };

    void attempt(const QString& failure, HistoryThread::Change change, std::function<void()> then = {});

    RunLibrary& library_;
    std::vector<Removal> removed_;
};

} // namespace clgauge::gui
