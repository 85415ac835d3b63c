#include "gui/machines/fleet_view.h"

#include "gui/plots/chart_view.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"
#include "gui/widgets/notice_panel.h"
#include "model/run_summary.h"
#include "text/lists.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>

#include <algorithm>

namespace clgauge::gui {
namespace {

QTableView* fleetTableOf(FleetModel& model, const QString& name) {
    auto* table = new QTableView;
    table->setModel(&model);
    showAsRows(table, name, 9);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setResizeContentsPrecision(30);
    return table;
}

void fitColumns(QTableView* table) {
    constexpr int widest = 260;
    for (int column = 0; column + 1 < table->model()->columnCount(); ++column) {
        table->resizeColumnToContents(column);
        table->setColumnWidth(column, std::min(table->columnWidth(column) + 8, widest));
    }
}

/// The verdicts and conclusions, after whatever cut the run short; then every finding, with its advice.
Notices fleetNotices(const Run& run, const Fleet& fleet, bool measuring) {
    const auto aboutTheRun = [](const Finding& finding) {
        return finding.kind == runInterrupted || finding.kind == runFailed;
    };
    Notices notices = findingNotices(run, aboutTheRun);
    Notices health = measuring ? Notices() : healthNotices(run);
    // The tally's details have every sentence, and the conclusions name the devices that stand out.
    if (isLargeFleet(run) && !health.empty())
        health.resize(1);
    notices.insert(notices.end(), health.begin(), health.end());
    for (const FleetConclusion& conclusion : fleet.conclusions)
        notices.push_back({conclusion.severity, conclusion.sentence});
    constexpr std::size_t mostFindings = 50;
    Notices others = findingNotices(run, [&](const Finding& finding) { return !aboutTheRun(finding); });
    others.resize(std::min(others.size(), mostFindings));
    for (Notice& other : others) {
        other.prominent = false;
        notices.push_back(std::move(other));
    }
    return notices;
}

std::size_t alarmsIn(const FleetRow& row) {
    return static_cast<std::size_t>(std::ranges::count_if(
        row.figures, [](const FleetFigure& figure) { return figure.standing <= Standing::Slow; }));
}

} // namespace

FleetView::FleetView()
    : conclusions_(new NoticePanel), models_(new QComboBox), size_(plainLabel({}, TextRole::Muted)),
      search_(searchOf("Search machines")), benchmarkTable_(fleetTableOf(benchmarks_, "Fleet benchmarks")),
      memberTable_(fleetTableOf(members_, "Fleet devices")), chart_(new ChartView),
      benchmarkCard_(cardOf(columnOf({benchmarkTable_}, 0, {5, 1, 5, 5}))) {
    models_->setAccessibleName("Model");
    models_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    models_->setMinimumContentsLength(12);
    size_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    search_->setMaximumWidth(240);

    QWidget* chartCard = cardOf(columnOf({chart_}, 0, {10, 8, 8, 8}));
    QSplitter* whole = splitterOf(
        Qt::Vertical, {{splitterOf(Qt::Horizontal, {{benchmarkCard_, 1000}, {chartCard, 900}}), 1300},
                       {cardOf(columnOf({memberTable_}, 0, {5, 1, 5, 5})), 1000}});
    setLayout(columnOf({conclusions_, rowOf({{models_, 2}, {size_, 2}, {search_, 1}}, gutter), {whole, 1}},
                       gutter));

    connect(models_, &QComboBox::activated, this, &FleetView::showGroup);
    connect(search_, &QLineEdit::textChanged, this, &FleetView::showRow);
    connect(benchmarkTable_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (showing_ || !index.isValid())
                    return;
                chosenRow_ = group().rows.at(static_cast<std::size_t>(index.row())).key;
                showRow();
            });
    const auto deviceAt = [this](const QModelIndex& index) {
        return members_.table().lines.at(static_cast<std::size_t>(index.row())).device;
    };
    connect(memberTable_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [=, this](const QModelIndex& index) {
                if (!showing_ && index.isValid())
                    chosenDevice_ = deviceAt(index);
            });
    connect(memberTable_, &QTableView::activated, this, [=, this](const QModelIndex& index) {
        if (const std::string device = deviceAt(index); !device.empty())
            emit deviceActivated(device);
    });
}

void FleetView::display(const SharedRun& run, bool measuring) {
    if (std::exchange(run_, run) == run)
        return;
    const std::vector<std::string> before = mapped(fleet_.groups, &FleetGroup::model);
    const std::string chosen = group().model;
    fleet_ = fleetOf(*run);
    conclusions_->setNotices(fleetNotices(*run, fleet_, measuring));
    // The list may be open while a run goes on.
    if (mapped(fleet_.groups, &FleetGroup::model) != before) {
        models_->clear();
        for (const FleetGroup& each : fleet_.groups) {
            models_->addItem(toQt(each.model));
            if (each.model == chosen)
                models_->setCurrentIndex(models_->count() - 1);
        }
    }
    showGroup();
}

std::string FleetView::selectedDevice() const {
    const std::vector<FleetMember>& members = group().members;
    if (members.empty())
        return {};
    const auto rank = [this](const FleetMember& member) {
        return std::pair(run_->devices[member.device].id != chosenDevice_, member.standing);
    };
    const auto first =
        std::min_element(members.begin(), members.end(),
                         [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
    return run_->devices[first->device].id;
}

void FleetView::resizeEvent(QResizeEvent* /*event*/) {
    conclusions_->setRoom(static_cast<std::size_t>(std::clamp((height() - 380) / 110, 1, 4)));
}

const FleetGroup& FleetView::group() const {
    static const FleetGroup none;
    const auto index = static_cast<std::size_t>(models_->currentIndex());
    return index < fleet_.groups.size() ? fleet_.groups[index] : none;
}

void FleetView::showGroup() {
    const QScopedValueRollback guard(showing_, true);
    const FleetGroup& shown = group();
    size_->setText(
        toQt(fleet_.groups.size() == 1 ? shown.size : shown.size + " (in all: " + fleet_.size + ")"));
    benchmarks_.setTable(fleetBenchmarks(shown));
    fitColumns(benchmarkTable_);
    benchmarkCard_->parentWidget()->setVisible(!shown.rows.empty());
    const auto rank = [this](const FleetRow& row) { return std::pair(row.key == chosenRow_, alarmsIn(row)); };
    const auto row = std::max_element(
        shown.rows.begin(), shown.rows.end(),
        [&](const FleetRow& left, const FleetRow& right) { return rank(left) < rank(right); });
    if (const auto at = static_cast<int>(row - shown.rows.begin());
        at != benchmarkTable_->currentIndex().row())
        benchmarkTable_->setCurrentIndex(benchmarks_.index(at, 0));
    showRow();
}

void FleetView::showRow() {
    const QScopedValueRollback guard(showing_, true);
    const FleetGroup& shown = group();
    const auto at = static_cast<std::size_t>(benchmarkTable_->currentIndex().row());
    const FleetRow* row = at < shown.rows.size() ? &shown.rows[at] : nullptr;
    members_.setTable(fleetMembers(*run_, fleet_, shown, row, search_->text()));
    fitColumns(memberTable_);
    if (row != nullptr)
        chart_->setChart(fleetChart(*run_, shown, *row));

    const std::vector<FleetLine>& lines = members_.table().lines;
    const auto line =
        std::find_if(lines.begin(), lines.end(),
                     [device = selectedDevice()](const FleetLine& each) { return each.device == device; });
    // The order changes as figures come in, and must not take the view with it.
    memberTable_->setAutoScroll(false);
    memberTable_->setCurrentIndex(members_.index(static_cast<int>(line - lines.begin()), 0));
    memberTable_->setAutoScroll(true);
}

} // namespace clgauge::gui
