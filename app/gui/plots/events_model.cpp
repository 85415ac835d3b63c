#include "gui/plots/events_model.h"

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
    {"No.", "Its number, in the order of the calls."},
    {"Name", "The kernel, the transfer, or what the host did."},
    {"Queue", "The queue that it went to, or the host."},
    {"Start", "When it began to run, since the start of the timeline."},
    {"Queued", "From CL_PROFILING_COMMAND_QUEUED to SUBMIT: held on the host."},
    {"Submitted", "From CL_PROFILING_COMMAND_SUBMIT to START: waiting for the device."},
    {"Running", "From CL_PROFILING_COMMAND_START to END; on the host, how long the call took."},
    {"Details", "Its sizes."},
}};

int alignmentOf(int column) {
    const bool words = column == EventsModel::Mode || column == EventsModel::Kind ||
                       column == EventsModel::Queue || column == EventsModel::Details;
    return (Qt::AlignVCenter | (words ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

/// By track and label.
using LabelRanks = std::vector<std::vector<std::int64_t>>;

LabelRanks alphabeticalRanks(const Timeline& timeline, bool ofDetails) {
    const auto wordsOf = [&](const CommandLabel& label) {
        return ofDetails ? std::string_view(label.detail) : titleOf(label);
    };
    std::vector<std::string_view> all;
    for (const Track& track : timeline.tracks) {
        for (const CommandLabel& label : track.trace.labels)
            all.push_back(wordsOf(label));
    }
    std::sort(all.begin(), all.end());
    return mapped(timeline.tracks, [&](const Track& track) {
        return mapped(track.trace.labels, [&](const CommandLabel& label) -> std::int64_t {
            return std::lower_bound(all.begin(), all.end(), wordsOf(label)) - all.begin();
        });
    });
}

} // namespace

void EventsModel::setTimeline(const Timeline* timeline) {
    beginResetModel();
    timeline_ = timeline;
    rows_.clear();
    for (std::uint32_t track = 0; timeline != nullptr && track < timeline->tracks.size(); ++track) {
        for (std::uint32_t index = 0; index < timeline->tracks[track].trace.commands.size(); ++index)
            rows_.push_back({track, index});
    }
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
    const TracedCommand& shown = track.trace.commands[command.event];
    switch (column) {
    case Mode:
        return command.track;
    case Number:
        return std::int64_t{command.event} + 1;
    case Kind:
    case Details:
        return shown.label;
    case Queue:
        return shown.lane;
    case Start:
        return shown.started.count();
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
    const CommandRef shown = command(index.row());
    const CommandTrace& trace = timeline_->tracks[shown.track].trace;
    if (role == Qt::ToolTipRole)
        return plainTip(toQt(describeCommand(timeline_->tracks[shown.track], shown.event)));
    if (role != Qt::DisplayRole)
        return {};
    const CommandLabel& label = trace.labelOf(shown.event);
    switch (index.column()) {
    case Mode:
        return toQt(trace.title);
    case Number:
        return QString::number(shown.event + 1);
    case Kind:
        return toQt(titleOf(label));
    case Queue:
        return toQt(trace.lanes[trace.commands[shown.event].lane]);
    case Details:
        return toQt(label.detail).replace('\n', ", ");
    default:
        if (const auto value = valueOf(shown, index.column()))
            return toQt(formatDuration(Nanoseconds{*value}));
        return isOnHost(label.activity) ? "" : "not known";
    }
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
    if (column < 0 || timeline_ == nullptr)
        return;
    const bool byWords = column == Kind || column == Details;
    const auto ranks = byWords ? alphabeticalRanks(*timeline_, column == Details) : LabelRanks();
    const std::int64_t sign = order == Qt::AscendingOrder ? 1 : -1;
    std::vector<std::pair<std::int64_t, CommandRef>> keyed;
    keyed.reserve(rows_.size());
    for (const CommandRef row : rows_) {
        auto value = valueOf(row, column);
        if (value && byWords)
            value = ranks[row.track][static_cast<std::size_t>(*value)];
        // What is not known goes last either way.
        keyed.emplace_back(value ? sign * *value : std::numeric_limits<std::int64_t>::max(), row);
    }
    std::stable_sort(keyed.begin(), keyed.end(),
                     [](const auto& left, const auto& right) { return left.first < right.first; });
    beginResetModel();
    std::transform(keyed.begin(), keyed.end(), rows_.begin(), [](const auto& row) { return row.second; });
    endResetModel();
}

} // namespace clgauge::gui
