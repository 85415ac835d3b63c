// The part of RunLibrary that follows and changes the history's folder.

#include "gui/history/run_library.h"

#include "gui/style/plain_text.h"

#include <QDir>

#include <algorithm>
#include <map>
#include <utility>

namespace clgauge::gui {

void RunLibrary::lookAgain() {
    if (history_)
        history_->lookAgain();
}

void RunLibrary::takeListing(const std::vector<HistoryEntry>& entries, const QString& problem) {
    bool different = !std::exchange(listed_, true) || problem != historyProblem_;
    historyProblem_ = problem;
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
            different = takeEntry(record, *match.mapped()) || different;
    }
    std::erase_if(records_, [&](const RunRecord& record) { return gone.contains(record.id); });
    for (const auto& [key, entry] : unmatched) {
        RunRecord record{.id = ++lastId_,
                         .state = RunRecord::State::Unread,
                         .path = QDir(folder_).filePath(toQt(key)),
                         .key = entry->key};
        takeEntry(record, *entry);
        records_.push_back(std::move(record));
    }
    if (stampOfHeld() != heldBefore)
        loadHeld();
    if (different || !gone.empty() || !unmatched.empty())
        revise();

    const auto wanted = std::find_if(records_.begin(), records_.end(), [this](const RunRecord& record) {
        return record.source == RunRecord::Source::History && record.key == toShow_;
    });
    if (!std::exchange(toShow_, {}).empty() && wanted != records_.end())
        emit added(wanted->id);
}

bool RunLibrary::takeEntry(RunRecord& record, const HistoryEntry& entry) {
    // Our own run has no stamp at first, and is what its file holds.
    const bool rewritten = record.stamp != FileStamp{} && record.stamp != entry.stamp;
    record.stamp = entry.stamp;
    if (rewritten)
        record.current.reset();
    // Reading has shown more than the cache knows.
    const bool knownDamaged = record.state == RunRecord::State::Damaged && !rewritten;
    if (entry.state == HistoryEntry::State::Unread || knownDamaged)
        return false;

    const RunRecord::State before = record.state;
    const bool newSummary = record.summary != entry.summary;
    record.setSummary(entry.summary);
    record.problem = toQt(entry.problem);
    if (entry.state == HistoryEntry::State::Live)
        record.state = RunRecord::State::Elsewhere;
    else if (entry.state == HistoryEntry::State::Damaged)
        record.state = RunRecord::State::Damaged;
    return newSummary || record.state != before;
}

void RunLibrary::addToHistory(int id) {
    const RunRecord* record = find(id);
    if (!history_ || record == nullptr || !record->run)
        return;
    const auto key = std::make_shared<std::string>();
    history_->change([key, run = record->run](History& history) { *key = history.add(*run); },
                     [this, id, key](const QString& problem) {
                         if (!problem.isEmpty()) {
                             emit failed("Cannot add to the history", problem);
                             return;
                         }
                         toShow_ = *key;
                         close(id);
                     });
}

void RunLibrary::reword(int id, const RunWording& wording) {
    const RunRecord* record = find(id);
    if (record == nullptr || !record->atRestInHistory()) {
        emit failed("Cannot rename", "That run is no longer in the history.");
        return;
    }
    history_->change([key = record->key, wording](History& history) { history.reword(key, wording); },
                     [this](const QString& problem) {
                         if (!problem.isEmpty())
                             emit failed("Cannot rename", problem);
                     });
}

void RunLibrary::remove(int id) {
    const RunRecord* record = find(id);
    if (record == nullptr || !record->atRestInHistory())
        return;
    history_->change([key = record->key](History& history) { history.remove(key); },
                     [this, removal = Removal{record->key, record->title()}](const QString& problem) {
                         if (!problem.isEmpty())
                             emit failed("Cannot delete", problem);
                         else if (removed_.empty() || removed_.back().key != removal.key)
                             removed_.push_back(removal);
                     });
}

void RunLibrary::undoRemoval() {
    if (removed_.empty())
        return;
    const std::string key = removed_.back().key;
    removed_.pop_back();
    revise();
    history_->change([key](History& history) { history.restore(key); },
                     [this, key](const QString& problem) {
                         if (problem.isEmpty())
                             toShow_ = key;
                         else
                             emit failed("Cannot undo", problem);
                     });
}

std::optional<QString> RunLibrary::lastRemoved() const {
    return removed_.empty() ? std::nullopt : std::optional(removed_.back().title);
}

} // namespace clgauge::gui
