#include "gui/history/history_edits.h"

namespace clgauge::gui {

void HistoryEdits::attempt(const QString& failure, HistoryThread::Change change, std::function<void()> then) {
    library_.history().change(std::move(change),
                              [this, failure, then = std::move(then)](const QString& problem) {
                                  if (!problem.isEmpty())
                                      emit failed(failure, problem);
                                  else if (then)
                                      then();
                              });
}

void HistoryEdits::add(int id) {
    const RunRecord* record = library_.find(id);
    if (library_.historyFolder().isEmpty() || record == nullptr || !record->run)
        return;
    const auto key = std::make_shared<std::string>();
    attempt(
        "Cannot add to the history", [key, run = record->run](History& history) { *key = history.add(*run); },
        [this, id, key] {
            library_.expect(*key);
            library_.close(id);
        });
}

void HistoryEdits::reword(int id, const RunWording& wording) {
    const RunRecord* record = library_.find(id);
    if (record == nullptr || !record->atRestInHistory())
        emit failed("Cannot rename", "That run is no longer in the history.");
    else
        attempt("Cannot rename",
                [key = record->key, wording](History& history) { history.reword(key, wording); });
}

void HistoryEdits::remove(int id) {
    const RunRecord* record = library_.find(id);
    if (record == nullptr || !record->atRestInHistory())
        return;
    attempt(
        "Cannot delete", [key = record->key](History& history) { history.remove(key); },
        [this, removal = Removal{record->key, record->title()}] {
            if (removed_.empty() || removed_.back().key != removal.key)
                removed_.push_back(removal);
        });
}

void HistoryEdits::undoRemoval() {
    if (removed_.empty())
        return;
    const std::string key = removed_.back().key;
    removed_.pop_back();
    emit changed();
    attempt(
        "Cannot undo", [key](History& history) { history.restore(key); },
        [this, key] { library_.expect(key); });
}

std::optional<QString> HistoryEdits::lastRemoved() const {
    return removed_.empty() ? std::nullopt : std::optional(removed_.back().title);
}

} // namespace clgauge::gui
