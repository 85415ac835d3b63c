#include "gui/history/run_record.h"

#include "gui/style/plain_text.h"
#include "text/inert_text.h"

#include <QFileInfo>

#include <algorithm>
#include <array>

namespace clgauge::gui {
namespace {

// In the order of RunRecord::State.
constexpr std::array stateWords{"measuring",           "",           "stopped",       "failed", "interrupted",
                                "measuring elsewhere", "being read", "cannot be read"};

// In the order of RunEnding.
constexpr std::array statesAfter{RunRecord::State::Done, RunRecord::State::Stopped, RunRecord::State::Failed,
                                 RunRecord::State::Interrupted};

} // namespace

QString RunRecord::title() const {
    if (!summary.name.empty())
        return toQt(inertLine(summary.name));
    return source == Source::File || summary.subject.empty() ? QFileInfo(path).fileName()
                                                             : toQt(summary.subject);
}

QString RunRecord::when() const {
    if (source == Source::Reference)
        return toQt(summary.started).left(10);
    return started.toString(started.date() == QDate::currentDate() ? "'Today' hh:mm" : "yyyy-MM-dd hh:mm");
}

QString RunRecord::condition() const {
    return joinFilled({stateWords.at(static_cast<std::size_t>(state)), unsaved() ? "not saved" : ""}, ", ");
}

QString RunRecord::subtitle() const {
    const bool named = source == Source::File || !summary.name.empty();
    return joinFilled({when(), named ? toQt(summary.subject) : "", condition()}, ", ");
}

bool RunRecord::unsaved() const {
    return source == Source::History && path.isEmpty() && run &&
           std::ranges::any_of(run->results,
                               [](const Result& result) { return result.status != Status::Cancelled; });
}

bool RunRecord::atRestInHistory() const {
    return source == Source::History && !path.isEmpty() && state != State::Measuring &&
           state != State::Elsewhere;
}

bool RunRecord::outsideHistory() const {
    return source == Source::File ||
           (source == Source::History && path.isEmpty() && state != State::Measuring);
}

void RunRecord::setSummary(RunSummary latest) {
    if (latest.started != summary.started)
        started = QDateTime::fromString(toQt(latest.started), Qt::ISODate).toLocalTime();
    summary = std::move(latest);
    state = statesAfter.at(static_cast<std::size_t>(summary.ending));
}

bool RunRecord::take(const HistoryEntry& entry) {
    // Our own run has no stamp at first, and is what its file holds.
    const bool rewritten = stamp != FileStamp{} && stamp != entry.stamp;
    stamp = entry.stamp;
    if (rewritten)
        current.reset();
    // Reading has shown more than the cache knows.
    const bool knownDamaged = state == State::Damaged && !rewritten;
    if (entry.state == HistoryEntry::State::Unread || knownDamaged)
        return false;

    const State before = state;
    const bool newSummary = summary != entry.summary;
    if (newSummary)
        setSummary(entry.summary);
    state = statesAfter.at(static_cast<std::size_t>(summary.ending));
    problem = toQt(entry.problem);
    if (entry.state == HistoryEntry::State::Live)
        state = State::Elsewhere;
    else if (entry.state == HistoryEntry::State::Damaged)
        state = State::Damaged;
    return newSummary || state != before;
}

} // namespace clgauge::gui
