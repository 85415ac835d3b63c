#include "gui/compare/compared_devices.h"

#include "text/lists.h"

#include <QFileInfo>

#include <algorithm>

namespace clgauge::gui {

ComparedDevices::ComparedDevices(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::changed, this, &ComparedDevices::update);
}

void ComparedDevices::setActive(bool active) {
    active_ = active;
    update();
}

void ComparedDevices::choose(ChosenDevices devices) {
    usual_ = false;
    limit_.reset();
    chosen_ = std::move(devices);
    unreadable_.clear();
    update();
}

void ComparedDevices::startAfresh(ChosenDevices devices) {
    baseline_.reset();
    choose(std::move(devices));
}

void ComparedDevices::reopen(const OpenedRuns& saved, const std::vector<int>& records) {
    usual_ = false;
    chosen_ = mapped(saved.picks, [&](const Pick& pick) {
        return ChosenDevice{records.at(pick.source), pick.device};
    });
    baseline_ = saved.baseline ? std::optional(chosen_.at(*saved.baseline)) : std::nullopt;
    limit_ = saved.limit;
    update();
}

void ComparedDevices::add(int record) {
    ChosenDevices devices = chosen_;
    if (usual_ && !active_)
        devices = usualComparison(workspace_.records());
    if (const RunRecord* added = workspace_.findRecord(record)) {
        for (const DeviceLabel& device : added->summary.devices)
            addOnce(devices, {record, device.id});
    }
    choose(std::move(devices));
}

void ComparedDevices::remove(std::size_t column) {
    ChosenDevices devices = chosen_;
    if (column < columns_.size())
        std::erase(devices, columns_[column]);
    choose(std::move(devices));
}

void ComparedDevices::setBaseline(std::optional<std::size_t> column) {
    baseline_ = column && *column < columns_.size() ? std::optional(columns_[*column]) : std::nullopt;
    usual_ = false;
    update();
}

SharedRun ComparedDevices::runOf(int id) {
    const auto [kept, added] = runs_.try_emplace(id);
    const RunRecord* record = workspace_.findRecord(id);
    if (record == nullptr)
        return kept->second = workspace_.machine();
    // Following a run as it is measured would take processor time from it.
    if (record->run && !(kept->second && record->state == RunRecord::State::Measuring))
        return kept->second = record->run;
    if (added)
        workspace_.library().load(
            id, this, [this, id, title = record->title()](const SharedRun& run, const QString& problem) {
                if (!run)
                    unreadable_[id] = QString("%1 is left out. %2").arg(title, problem);
                else if (runs_.contains(id))
                    runs_[id] = run;
                update();
            });
    return kept->second;
}

Source ComparedDevices::sourceFor(int id) const {
    const RunRecord* record = workspace_.findRecord(id);
    if (record == nullptr)
        return {runs_.at(id), "this machine"};
    std::string file = record->source == RunRecord::Source::History ? "" : record->key;
    if (record->source == RunRecord::Source::File && file.empty())
        file = QFileInfo(record->path).fileName().toStdString();
    Source source = sourceOf(runs_.at(id), file);
    const bool sharesItsMinute = std::ranges::any_of(chosen_, [&](const ChosenDevice& one) {
        const RunRecord* other = workspace_.findRecord(one.record);
        return other != nullptr && other != record &&
               other->started.toSecsSinceEpoch() / 60 == record->started.toSecsSinceEpoch() / 60;
    });
    // The record knows of a new name first, and the sidebar lists runs by local time.
    if (!record->summary.name.empty())
        source.label = record->summary.name;
    else if (file.empty() && record->started.isValid())
        source.label = record->started.toString(sharesItsMinute ? "yyyy-MM-dd hh:mm:ss" : "yyyy-MM-dd hh:mm")
                           .toStdString();
    return source;
}

void ComparedDevices::update() {
    if (!active_)
        return;
    if (usual_)
        chosen_ = usualComparison(workspace_.records());
    const std::size_t closed = std::erase_if(chosen_, [this](const ChosenDevice& one) {
        return one.record != ChosenDevice::thisMachine && workspace_.findRecord(one.record) == nullptr;
    });
    if (closed > 0)
        limit_.reset();
    const auto unchosen = [this](const auto& entry) {
        return std::ranges::none_of(chosen_,
                                    [&](const ChosenDevice& one) { return one.record == entry.first; });
    };
    std::erase_if(unreadable_, unchosen);
    std::erase_if(runs_,
                  [&](const auto& entry) { return unchosen(entry) || unreadable_.contains(entry.first); });

    const auto before = std::tuple(comparison_, loading_, problems_);
    loading_ = false;
    for (const ChosenDevice& one : chosen_)
        loading_ = (!unreadable_.contains(one.record) && !runOf(one.record)) || loading_;
    problems_.clear();
    for (const auto& [record, problem] : unreadable_)
        problems_ << problem;
    if (loading_)
        comparison_ = nullptr;
    else
        recompare();
    // Without a comparison, what the page says depends on the rest of the workspace too.
    if (!comparison_ || before != std::tuple(comparison_, loading_, problems_))
        emit changed();
}

void ComparedDevices::recompare() {
    std::vector<Source> sources;
    std::map<int, std::size_t> sourceOfRecord;
    std::vector<Pick> picks;
    ChosenDevices columns;
    std::optional<std::size_t> baseline;
    for (const ChosenDevice& one : chosen_) {
        if (unreadable_.contains(one.record) || findDevice(*runs_.at(one.record), one.device) == nullptr)
            continue;
        if (sourceOfRecord.emplace(one.record, sources.size()).second)
            sources.push_back(sourceFor(one.record));
        if (one == baseline_)
            baseline = picks.size();
        picks.push_back({sourceOfRecord.at(one.record), one.device});
        columns.push_back(one);
    }
    if (!baseline)
        baseline_.reset();
    const auto sameSource = [](const Source& a, const Source& b) {
        return a.run == b.run && a.label == b.label;
    };
    if (comparison_ && columns == columns_ && baseline == baselineColumn_ && limit_ == comparison_->limit &&
        std::equal(sources.begin(), sources.end(), comparison_->sources.begin(), sameSource))
        return;
    columns_ = std::move(columns);
    baselineColumn_ = baseline;
    comparison_ = nullptr;
    if (picks.size() < 2)
        return;
    Comparison comparison = compare(std::move(sources), picks, baseline);
    comparison.limit = limit_;
    comparison_ = std::make_shared<const Comparison>(std::move(comparison));
}

} // namespace clgauge::gui
