#include "gui/history/run_record.h"

#include "gui/style/plain_text.h"
#include "text/inert_text.h"

#include <QFileInfo>

#include <algorithm>

namespace clgauge::gui {
namespace {

QString stateWord(RunRecord::State state) {
    switch (state) {
    case RunRecord::State::Measuring:
        return "measuring";
    case RunRecord::State::Stopped:
        return "stopped";
    case RunRecord::State::Failed:
        return "failed";
    case RunRecord::State::Interrupted:
        return "interrupted";
    case RunRecord::State::Elsewhere:
        return "measuring elsewhere";
    case RunRecord::State::Unread:
        return "being read";
    case RunRecord::State::Damaged:
        return "cannot be read";
    case RunRecord::State::Done:
        break;
    }
    return {};
}

RunRecord::State stateAfter(RunEnding ending) {
    switch (ending) {
    case RunEnding::Stopped:
        return RunRecord::State::Stopped;
    case RunEnding::Failed:
        return RunRecord::State::Failed;
    case RunEnding::Interrupted:
        return RunRecord::State::Interrupted;
    case RunEnding::Finished:
        break;
    }
    return RunRecord::State::Done;
}

/// An empty part leaves no comma behind.
QString commaList(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(", ");
}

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
    return commaList({stateWord(state), unsaved() ? "not saved" : ""});
}

QString RunRecord::subtitle() const {
    const bool named = source == Source::File || !summary.name.empty();
    return commaList({when(), named ? toQt(summary.subject) : "", condition()});
}

bool RunRecord::unsaved() const {
    return source == Source::History && path.isEmpty() && run &&
           std::any_of(run->results.begin(), run->results.end(),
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
    state = stateAfter(summary.ending);
}

} // namespace clgauge::gui
