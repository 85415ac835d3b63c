#include "gui/plots/timeline_browser.h"

#include "gui/plots/chart_view.h"
#include "gui/plots/timeline_overview.h"
#include "gui/plots/timeline_view.h"
#include "gui/style/cell_painting.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/placeholder.h"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTableView>

#include <QPainter>
#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace clgauge::gui {
namespace {

/// Gives way to the options beside it, and ends in "…" when it does.
class FittedTitle final : public QLabel {
public:
    FittedTitle() {
        setTextFormat(Qt::PlainText);
        setFont(fontOf(TextRole::Strong));
        setMinimumWidth(60);
    }

    QSize sizeHint() const override { return QLabel::sizeHint() + QSize(2, 0); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        drawFitted(painter, rect(), text(), font(), colours().text);
    }
};

QPushButton* rulerButtonOf(TimelineView* view) {
    QPushButton* button = styledButton("Ruler", "link");
    button->setToolTip(
        plainTip("Measure a span by dragging. Dragging along the axis or with Ctrl always does, "
                 "and [ and ] put the ruler's ends at the selected command."));
    QObject::connect(button, &QPushButton::clicked, view, [view] {
        view->rulerAction()->trigger();
        view->setFocus();
    });
    QObject::connect(view->rulerAction(), &QAction::toggled, button,
                     [button](bool on) { button->setText(on ? "Put ruler away" : "Ruler"); });
    return button;
}

} // namespace

TimelineBrowser::TimelineBrowser(QAction* enlarge)
    : enlarge_(enlarge), title_(new FittedTitle), options_(rowOf({}, 10)),
      moreRoom_(styledButton("Events", "link")), pages_(new QStackedWidget), placeholder_(new Placeholder),
      view_(new TimelineView), overview_(new TimelineOverview(view_)), table_(new QTableView),
      phase_(new QComboBox), histogram_(new ChartView) {
    thread_.setMaxThreadCount(1);
    patience_.setSingleShot(true);
    patience_.setInterval(std::chrono::milliseconds(80));
    moreRoom_->setToolTip("Enlarge the timeline, and show its table of events and its histogram");
    phase_->setAccessibleName("Phase");
    phase_->addItems({"Time queued", "Time submitted", "Time running"});
    phase_->setCurrentIndex(static_cast<int>(CommandPhase::Running));
    setUpTable();

    details_ =
        widgetOf(rowOf({{table_, 5}, {columnOf({rowOf({phase_, {}}), {histogram_, 1}}, 2), 3}}, gutter));
    details_->setMinimumHeight(170);
    content_ =
        splitterOf(Qt::Vertical, {{widgetOf(columnOf({overview_, {view_, 1}}, 1)), 640}, {details_, 360}});
    placeholder_->say({}, {});
    pages_->addWidget(placeholder_);
    pages_->addWidget(content_);
    tools_ = widgetOf(rowOf(
        {zoomResetButton(view_->resetAction(), this), rulerButtonOf(view_), moreRoom_, plotMenuButton(view_)},
        4));
    tools_->setEnabled(false);
    setLayout(columnOf({rowOf({title_, options_, {}, tools_}, 12, {2, 0, 0, 0}), {pages_, 1}}, 2));

    connect(&patience_, &QTimer::timeout, this, [this] {
        placeholder_->say({}, "Laying out the timeline…");
        pages_->setCurrentWidget(placeholder_);
        tools_->setEnabled(false);
    });
    connect(phase_, &QComboBox::currentIndexChanged, this, &TimelineBrowser::showHistogram);
    connect(view_, &TimelineView::selectionChanged, this, &TimelineBrowser::showSelection);
    connect(view_, &TimelineView::selectionChanged, this, &TimelineBrowser::selectionChanged);
    if (enlarge != nullptr) {
        connect(moreRoom_, &QPushButton::clicked, enlarge, &QAction::trigger);
        connect(enlarge, &QAction::toggled, this, &TimelineBrowser::showDetailsIfRoom);
    }
    showDetailsIfRoom();
}

TimelineBrowser::~TimelineBrowser() {
    thread_.clear();
    thread_.waitForDone();
}

void TimelineBrowser::setUpTable() {
    table_->setModel(&events_);
    table_->setFont(smallFont());
    showAsRows(table_, "Events", 7);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView* header = table_->horizontalHeader();
    header->setStyleSheet(QString("font-size: %1pt;").arg(smallFont().pointSizeF()));
    header->setSortIndicator(-1, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    // A heading can only be clicked, so the keyboard sorts from the context menu.
    for (const auto column : {EventsModel::Number, EventsModel::Kind, EventsModel::Running}) {
        const bool longestFirst = column == EventsModel::Running;
        table_->addAction(longestFirst                  ? "Longest first"
                          : column == EventsModel::Kind ? "Sort by name"
                                                        : "Sort by number",
                          this, [=, this] {
                              table_->sortByColumn(column,
                                                   longestFirst ? Qt::DescendingOrder : Qt::AscendingOrder);
                          });
    }
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    view_->select(events_.command(selected.front().top()));
            });
    // Sorting resets the model, and the table's selection with it.
    connect(&events_, &EventsModel::modelReset, this, &TimelineBrowser::showSelection);
}

void TimelineBrowser::display(const QString& title, std::size_t colour, std::function<Timeline()> make) {
    const std::uint64_t request = ++requests_;
    title_->setText(title);
    title_->setToolTip(plainTip(title));
    patience_.start();
    thread_.clear();
    thread_.start([this, request, title, colour, make = std::move(make)] {
        auto timeline = std::make_shared<Timeline>();
        if (const QString problem = problemOf([&] { *timeline = make(); }); !problem.isEmpty())
            timeline->caption = "The timeline cannot be laid out: " + problem.toStdString();
        QMetaObject::invokeMethod(this, [this, request, title, colour, timeline = std::move(timeline)] {
            if (request == requests_)
                adopt(timeline, title, colour);
        });
    });
}

void TimelineBrowser::adopt(std::shared_ptr<const Timeline> timeline, const QString& title,
                            std::size_t colour) {
    shownRequest_ = requests_;
    patience_.stop();
    view_->setTimeline(*timeline, colour, title);
    // The model reads the old timeline until it has the new one.
    timeline_.swap(timeline);
    histogramOf_.reset();
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    events_.setTimeline(timeline_.get());
    fitColumns();
    const bool empty = timeline_->tracks.empty();
    placeholder_->say({}, empty ? toQt(timeline_->caption) : QString());
    pages_->setCurrentWidget(empty ? placeholder_ : content_);
    tools_->setEnabled(!empty);
    emit selectionChanged();
    if (const auto name = std::exchange(toSelect_, std::nullopt))
        selectNamed(*name);
}

void TimelineBrowser::fitColumns() {
    // Not from the rows: there may be a million.
    std::array<std::string, EventsModel::Count> widest{"Mode",    "No.",    "Name",      "Queue",
                                                       "88.8 ms", "Queued", "Submitted", "Running"};
    const auto widen = [&](EventsModel::Column column, std::string_view words) {
        constexpr std::size_t longest = 24;
        if (words.size() > widest.at(column).size())
            widest.at(column) = words.substr(0, longest);
    };
    for (const Track& track : timeline_->tracks) {
        widen(EventsModel::Mode, track.trace.title);
        widen(EventsModel::Number, std::string(std::to_string(track.trace.commands.size()).size(), '8'));
        for (const Lane& lane : track.lanes)
            widen(EventsModel::Queue, lane.title);
        for (const CommandLabel& label : track.trace.labels) {
            widen(EventsModel::Kind, titleOf(label));
            widen(EventsModel::Details, label.detail);
        }
    }
    table_->setColumnHidden(EventsModel::Mode, timeline_->tracks.size() < 2);
    table_->setColumnHidden(EventsModel::Details, widest[EventsModel::Details].empty());
    for (int column = 0; column < EventsModel::Count; ++column)
        table_->setColumnWidth(
            column,
            table_->fontMetrics().horizontalAdvance(toQt(widest.at(static_cast<std::size_t>(column)))) + 18);
}

void TimelineBrowser::addOption(QWidget* option) {
    options_->addWidget(option);
}

void TimelineBrowser::addCommandAction(QAction* action) {
    for (QWidget* widget : std::initializer_list<QWidget*>{view_, table_})
        widget->insertAction(widget->actions().front(), action);
}

std::optional<PickedCommand> TimelineBrowser::picked() const {
    const std::optional<CommandRef> selected = view_->selected();
    if (!selected)
        return std::nullopt;
    const CommandTrace& trace = timeline_->tracks[selected->track].trace;
    return PickedCommand{trace.labelOf(selected->event), trace.commands[selected->event].launch};
}

void TimelineBrowser::selectNamed(const std::string& name) {
    if (layingOut())
        toSelect_ = name;
    else
        view_->select(longestNamed(*timeline_, name));
}

void TimelineBrowser::resizeEvent(QResizeEvent* /*event*/) {
    showDetailsIfRoom();
}

void TimelineBrowser::showSelection() {
    const std::optional<CommandRef> selected = view_->selected();
    if (!selected)
        table_->clearSelection();
    else
        table_->setCurrentIndex(events_.index(events_.rowOf(*selected), EventsModel::Number));
    showHistogram();
}

void TimelineBrowser::showHistogram() {
    if (details_->isHidden() || timeline_->tracks.empty()) {
        histogram_->setChart({});
        return;
    }
    const std::optional<CommandRef> selected = view_->selected();
    const Track& track = timeline_->tracks[selected ? selected->track : 0];
    const auto phase = static_cast<CommandPhase>(phase_->currentIndex());
    // Beside the selected command stand those like it.
    const std::string name(
        selected && track.trace.labels.size() > 1 ? titleOf(track.trace.labelOf(selected->event)) : "");
    if (const std::tuple wanted{selected ? selected->track : 0U, phase, name}; histogramOf_ != wanted) {
        const Activity activity = selected ? track.trace.labelOf(selected->event).activity : Activity::Kernel;
        histogramChart_ = phaseHistogram(track, phase, activityColour(activity, view_->colour()), name);
        if (!name.empty() && timeline_->tracks.size() > 1)
            histogramChart_.title += " (" + track.trace.title + ')';
        histogramOf_ = wanted;
    }
    Chart chart = histogramChart_;
    if (const auto duration =
            selected ? durationOf(track.trace.commands[selected->event], phase) : std::nullopt)
        chart.guides.insert(chart.guides.begin(), {true, static_cast<double>(duration->count()), "selected"});
    histogram_->setChart(std::move(chart));
}

void TimelineBrowser::showDetailsIfRoom() {
    const bool room = enlarge_ == nullptr || enlarge_->isChecked() || height() >= 520;
    details_->setVisible(room);
    overview_->setVisible(height() >= 150);
    moreRoom_->setVisible(!room);
    showHistogram();
}

} // namespace clgauge::gui
