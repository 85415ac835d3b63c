#include "gui/run_record.h"

#include "gui/style/plain_text.h"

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
        return "measuring in another window";
    case RunRecord::State::Damaged:
        return "cannot be read";
    case RunRecord::State::Done:
        break;
    }
    return {};
}

} // namespace

QString RunRecord::title() const {
    if (!summary.name.empty())
        return toQt(summary.name).simplified();
    return source == Source::File || summary.subject.empty() ? QFileInfo(path).fileName()
                                                             : toQt(summary.subject);
}

QString RunRecord::subtitle() const {
    QStringList parts;
    if (source == Source::Reference)
        parts << started.toString("yyyy-MM-dd");
    else
        parts << started.toString(started.date() == QDate::currentDate() ? "'Today' hh:mm"
                                                                         : "yyyy-MM-dd hh:mm");
    if (source == Source::File || !summary.name.empty())
        parts << toQt(summary.subject);
    parts << stateWord(state);
    if (unsaved())
        parts << "not saved";
    parts.removeAll(QString());
    return parts.join(", ");
}

bool RunRecord::unsaved() const {
    return source == Source::History && path.isEmpty() && run &&
           std::any_of(run->results.begin(), run->results.end(),
                       [](const Result& result) { return result.status != Status::Cancelled; });
}

} // namespace clgauge::gui
