#include "gui/results/timeline_pane.h"

#include "gui/plots/chart_view.h"
#include "gui/plots/timeline_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

QCheckBox* optionOf(const QString& text, const QString& tip) {
    auto* box = new QCheckBox(text);
    box->setToolTip(plainTip(tip));
    return box;
}

} // namespace

TimelinePane::TimelinePane(QAction* enlarge)
    : enlarge_(enlarge), device_(new QComboBox),
      allModes_(optionOf("All modes", "Each measured queue mode, one above the other on one scale.")),
      allSamples_(optionOf("All samples", "Every sample whose events were kept, not only the median one.")),
      stackWaiting_(optionOf("Stack waits", "Give a command its own row from the moment it is queued.")),
      moreRoom_(styledButton("Events", "link")), view_(new TimelineView), table_(new QTableView),
      phase_(new QComboBox), histogram_(new ChartView) {
    allModes_->setChecked(true);
    device_->setAccessibleName("Device");
    device_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    device_->setMinimumWidth(110);
    moreRoom_->setToolTip("Enlarge the timeline, and show its table of events and its histogram");
    phase_->setAccessibleName("Phase");
    phase_->addItems({"Time queued", "Time submitted", "Time running"});
    phase_->setCurrentIndex(static_cast<int>(CommandPhase::Running));
    setUpTable();

    details_ =
        widgetOf(rowOf({{table_, 3}, {columnOf({rowOf({phase_, {}}), {histogram_, 1}}, 2), 2}}, gutter));
    details_->setMinimumHeight(170);
    setLayout(columnOf(
        {rowOf({device_, allModes_, allSamples_, stackWaiting_, {}, moreRoom_, plotMenuButton(view_)}, 10),
         {splitterOf(Qt::Vertical, {{view_, 640}, {details_, 360}}), 1}},
        2));

    connect(device_, &QComboBox::activated, this, &TimelinePane::rebuild);
    for (QCheckBox* option : {allModes_, allSamples_, stackWaiting_})
        connect(option, &QCheckBox::toggled, this, &TimelinePane::rebuild);
    connect(phase_, &QComboBox::currentIndexChanged, this, &TimelinePane::showHistogram);
    connect(view_, &TimelineView::selectionChanged, this, &TimelinePane::showSelection);
    connect(moreRoom_, &QPushButton::clicked, enlarge, &QAction::trigger);
    connect(enlarge, &QAction::toggled, this, &TimelinePane::showDetailsIfRoom);
}

void TimelinePane::setUpTable() {
    table_->setModel(&events_);
    table_->setFont(smallFont());
    showAsRows(table_, "Events", 7);
    QHeaderView* header = table_->horizontalHeader();
    header->setStyleSheet(QString("font-size: %1pt;").arg(smallFont().pointSizeF()));
    // Not from the rows: there may be a million.
    const QStringList widest{"Out-of-order", "888888", "Download",  "Queue",
                             "88.8 ms",      "Queued", "Submitted", "Running"};
    for (int column = 0; column < EventsModel::Count; ++column)
        header->resizeSection(column, table_->fontMetrics().horizontalAdvance(widest[column]) + 24);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    view_->select(events_.command(selected.front().top()));
            });
    // Sorting resets the model, and the table's selection with it.
    connect(&events_, &EventsModel::modelReset, this, &TimelinePane::showSelection);
}

std::string TimelinePane::display(SharedRun run, const RowKey& row) {
    // The old timeline points into it until rebuild().
    const SharedRun before = std::exchange(run_, std::move(run));
    row_ = row;
    const QVariant chosen = device_->currentData();
    device_->clear();
    for (std::size_t index = 0; index < run_->devices.size(); ++index) {
        const Device& device = run_->devices[index];
        if (std::ranges::any_of(run_->results, [&](const Result& result) {
                return result.device == device.id && result.benchmark == row.benchmark &&
                       isTraced(*run_, result);
            }))
            device_->addItem(glyphIcon(Glyph::Dot, [index] { return seriesColour(index); }),
                             toQt(deviceTitle(*run_, device)), QByteArray::fromStdString(device.id));
    }
    device_->setCurrentIndex(std::max(device_->findData(chosen), 0));
    rebuild();
    if (device_->count() > 0)
        return {};
    const Result* any =
        firstWhere(run_->results, [&](const Result& result) { return result.benchmark == row.benchmark; });
    return timelineOf(*run_, {any != nullptr ? any->device : "", row.benchmark, row.queue}).caption;
}

void TimelinePane::resizeEvent(QResizeEvent* /*event*/) {
    showDetailsIfRoom();
}

void TimelinePane::rebuild() {
    const std::string id = device_->currentData().toByteArray().toStdString();
    const Device* device = findDevice(*run_, id);
    auto next = std::make_unique<Timeline>(timelineOf(
        *run_, {id, row_.benchmark, allModes_->isChecked() ? std::nullopt : std::optional(row_.queue),
                allSamples_->isChecked(), stackWaiting_->isChecked()}));
    view_->setTimeline(*next, device != nullptr ? static_cast<std::size_t>(device - run_->devices.data()) : 0,
                       toQt(benchmarkTitle(*run_, row_.benchmark)) + ", timeline: " + device_->currentText());
    // The model reads the old timeline until it has the new one.
    timeline_.swap(next);
    histogramOf_.reset();
    events_.setTimeline(timeline_.get());
    table_->setColumnHidden(EventsModel::Mode, timeline_->tracks.size() < 2);
}

void TimelinePane::showSelection() {
    const std::optional<CommandRef> selected = view_->selected();
    if (!selected)
        table_->clearSelection();
    else
        table_->setCurrentIndex(events_.index(events_.rowOf(*selected), EventsModel::Number));
    showHistogram();
}

void TimelinePane::showHistogram() {
    if (details_->isHidden() || timeline_->tracks.empty()) {
        histogram_->setChart({});
        return;
    }
    const std::optional<CommandRef> selected = view_->selected();
    const std::pair wanted{selected ? selected->track : 0U,
                           static_cast<CommandPhase>(phase_->currentIndex())};
    const Track& track = timeline_->tracks[wanted.first];
    if (histogramOf_ != wanted) {
        const auto colour = findDevice(*run_, track.result->device) - run_->devices.data();
        histogramChart_ = phaseHistogram(track, wanted.second, static_cast<std::size_t>(colour));
        histogramOf_ = wanted;
    }
    Chart chart = histogramChart_;
    if (const auto duration =
            selected ? durationOf(track.result->events[selected->event], wanted.second) : std::nullopt)
        chart.guides.insert(chart.guides.begin(), {true, static_cast<double>(duration->count()), "selected"});
    histogram_->setChart(std::move(chart));
}

void TimelinePane::showDetailsIfRoom() {
    const bool room = enlarge_->isChecked() || height() >= 520;
    details_->setVisible(room);
    moreRoom_->setVisible(!room);
    showHistogram();
}

} // namespace clgauge::gui
