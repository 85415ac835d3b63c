#include "gui/results/events_model.h"

#include "analysis/timeline/timeline_phases.h"
#include "gui/style/plain_text.h"
#include "text/figures.h"
#include "text/lists.h"

#include <algorithm>
#include <limits>

namespace clgauge::gui {
namespace {

struct Heading {
    const char* title;
    const char* explanation;
};

constexpr std::array<Heading, EventsModel::Count> headings{{
    {"Mode", "The queue mode."},
    {"No.", "The command's number within its mode."},
    {"Kind", "A kernel, or a transfer to or from the device."},
    {"Queue", "Which of the mode's queues it went to."},
    {"Start", "When it began to run, since the first command was queued."},
    {"Queued", "From CL_PROFILING_COMMAND_QUEUED to SUBMIT: held on the host."},
    {"Submitted", "From CL_PROFILING_COMMAND_SUBMIT to START: waiting for the device."},
    {"Running", "From CL_PROFILING_COMMAND_START to END."},
}};

int alignmentOf(int column) {
    const bool words = column == EventsModel::Mode || column == EventsModel::Kind;
    return (Qt::AlignVCenter | (words ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

void EventsModel::setTimeline(const Timeline* timeline) {
    beginResetModel();
    timeline_ = timeline;
    rows_.clear();
    for (std::uint32_t track = 0; timeline != nullptr && track < timeline->tracks.size(); ++track) {
        for (const PlacedCommand& placed : timeline->tracks[track].commands)
            rows_.push_back({track, placed.event});
    }
    sortRows();
    endResetModel();
}

CommandRef EventsModel::command(int row) const {
    return rows_.at(static_cast<std::size_t>(row));
}

int EventsModel::rowOf(CommandRef command) const {
    const std::size_t row = placeIn(rows_, command);
    return row < rows_.size() ? static_cast<int>(row) : -1;
}

int EventsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EventsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Count;
}

std::optional<std::int64_t> EventsModel::valueOf(CommandRef command, int column) const {
    const Track& track = timeline_->tracks[command.track];
    const Event& shown = track.result->events[command.event];
    switch (column) {
    case Mode:
        return command.track;
    case Number:
        return std::int64_t{command.event} + 1;
    case Kind:
        return static_cast<std::int64_t>(shown.kind);
    case Queue:
        return shown.queue + 1;
    case Start:
        return (shown.started - track.origin).count();
    default:
        const auto duration = durationOf(shown, static_cast<CommandPhase>(column - Queued));
        return duration ? std::optional<std::int64_t>(duration->count()) : std::nullopt;
    }
}

QVariant EventsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (role != Qt::DisplayRole)
        return {};
    const auto value = valueOf(command(index.row()), index.column());
    if (!value)
        return "not known";
    if (index.column() == Mode)
        return toQt(timeline_->tracks[static_cast<std::size_t>(*value)].title);
    if (index.column() == Kind)
        return toQt(titleOf(static_cast<CommandKind>(*value)));
    return index.column() < Start ? QString::number(*value) : toQt(formatDuration(Nanoseconds{*value}));
}

QVariant EventsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= Count)
        return {};
    const Heading& heading = headings.at(static_cast<std::size_t>(section));
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    if (role == Qt::ToolTipRole)
        return plainTip(heading.explanation);
    return role == Qt::DisplayRole ? QVariant(heading.title) : QVariant();
}

void EventsModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortColumn_ = column;
    sortOrder_ = order;
    sortRows();
    endResetModel();
}

void EventsModel::sortRows() {
    if (sortColumn_ < 0)
        return;
    const std::int64_t sign = sortOrder_ == Qt::AscendingOrder ? 1 : -1;
    std::vector<std::pair<std::int64_t, CommandRef>> keyed;
    keyed.reserve(rows_.size());
    for (const CommandRef row : rows_) {
        const auto value = valueOf(row, sortColumn_);
        // What is not known goes last either way.
        keyed.emplace_back(value ? sign * *value : std::numeric_limits<std::int64_t>::max(), row);
    }
    std::stable_sort(keyed.begin(), keyed.end(),
                     [](const auto& left, const auto& right) { return left.first < right.first; });
    std::transform(keyed.begin(), keyed.end(), rows_.begin(), [](const auto& row) { return row.second; });
}

} // namespace clgauge::gui
