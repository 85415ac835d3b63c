#include "gui/compare/compare_page.h"

#include "analysis/compare/slowdown_check.h"
#include "gui/compare/compared_columns.h"
#include "gui/compare/comparison_plots.h"
#include "gui/compare/device_picker.h"
#include "gui/compare/partner_dialog.h"
#include "gui/figures/figure_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"
#include "rules/trust.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTreeView>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* comparedSplitKey = "layout/compared-split";
enum ComparedTab { ResultsTab, CapabilitiesTab };

Notice noticeOfGate(const SlowdownCheck& check) {
    const GateOutcome outcome = check.outcome();
    Notice notice{.severity = outcome == GateOutcome::Passed   ? Severity::Note
                              : outcome == GateOutcome::Slower ? Severity::Error
                                                               : Severity::Warning,
                  .sentence = check.headline() + '.',
                  .good = outcome == GateOutcome::Passed};
    for (const std::string& failure : check.failures)
        notice.details += failure + '\n';
    for (const OpenQuestion& doubt : check.doubts)
        notice.details += doubt.reason + ' ' + doubt.advice + '\n';
    return notice;
}

Notices conclusionsOf(const Comparison* comparison, const QStringList& problems) {
    Notices notices;
    for (const QString& problem : problems)
        notices.push_back({Severity::Error, problem.toStdString()});
    if (comparison != nullptr && comparison->limit)
        notices.push_back(noticeOfGate(checkSlowdown(*comparison, *comparison->limit)));
    for (std::size_t column = 0; comparison != nullptr && column < comparison->columns.size(); ++column) {
        const auto hasFigure = [column](const FigureRow& row) { return row.cells[column].result != nullptr; };
        const auto remarkable = [column](const FigureRow& row) {
            const FigureCell& cell = row.cells[column];
            return !cell.flags.empty() || (cell.result != nullptr && isBroken(*cell.result));
        };
        const std::vector<FigureRow>& rows = comparison->rows;
        if (!comparison->isBaseline(column) && std::ranges::any_of(rows, hasFigure))
            notices.push_back({std::ranges::any_of(rows, remarkable) ? Severity::Warning : Severity::Note,
                               comparison->columns[column].summary});
    }
    return notices;
}

} // namespace

ComparePage::ComparePage(Workspace& workspace, QAction* runQuick)
    : workspace_(workspace), runQuick_(runQuick), devices_(workspace),
      tabs_(tabsOf("Compared views", {"Speed", "Capabilities"})), search_(searchOf("Search capabilities")),
      differences_(new QCheckBox("Differences only")), baseline_(styledButton("Baseline", "")),
      conclusions_(new NoticePanel), views_(new QStackedWidget), placeholder_(new Placeholder),
      table_(new FigureView("Compared results")), unshared_(styledButton("", "link")),
      plots_(new ComparisonPlots), tree_(new QTreeView) {
    auto* header = new ColumnHeader(tree_);
    tree_->setAccessibleName("Compared capabilities");
    tree_->setHeader(header);
    tree_->setModel(&capabilities_);
    tree_->setUniformRowHeights(true);
    tree_->setAllColumnsShowFocus(true);
    tree_->setIndentation(16);
    offerColumnMenu(header);
    auto* devices = new ColumnHeader(table_);
    table_->setHorizontalHeader(devices);
    offerColumnMenu(devices);

    const QMargins inset{5, 1, 5, 5};
    results_ = splitterOf(
        Qt::Vertical,
        {{cardOf(columnOf({{table_, 1}, rowOf({unshared_, {}}, 0, {4, 0, 0, 0})}, 0, inset)), 5000},
         {plots_, 5000}});
    results_->setChildrenCollapsible(true);
    results_->restoreState(QSettings().value(comparedSplitKey).toByteArray());
    views_->addWidget(placeholder_);
    views_->addWidget(results_);
    views_->addWidget(cardOf(columnOf({tree_}, 0, inset)));

    search_->setFixedWidth(220);
    QPushButton* choose = styledButton("Choose devices…", "");
    auto* menu = new QMenu(this);
    attachMenu(baseline_, menu);
    setLayout(columnOf({rowOf({tabs_, {}, search_, differences_, baseline_, choose}, 8, {4, 0, 0, 0}),
                        conclusions_,
                        {views_, 1}},
                       gutter));

    connect(choose, &QPushButton::clicked, this, &ComparePage::pickDevices);
    connect(tabs_, &QTabBar::currentChanged, this, &ComparePage::display);
    connect(differences_, &QCheckBox::toggled, this, &ComparePage::display);
    connect(search_, &QLineEdit::textChanged, this, &ComparePage::display);
    connect(unshared_, &QPushButton::clicked, this, [this] {
        const int firstUnshared = table_->model()->rowCount();
        unfolded_ = !unfolded_;
        display();
        if (unfolded_)
            table_->scrollTo(table_->model()->index(firstUnshared, 0), QAbstractItemView::PositionAtCenter);
    });
    connect(table_, &FigureView::rowSelected, this, &ComparePage::showPlots);
    connect(results_, &QSplitter::splitterMoved, this,
            [this] { QSettings().setValue(comparedSplitKey, results_->saveState()); });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillBaselineMenu(menu); });
    connect(&devices_, &ComparedDevices::changed, this, &ComparePage::display);
    connect(&devices_, &ComparedDevices::changed, this, &ComparePage::comparisonChanged);
    connect(runQuick, &QAction::enabledChanged, this, [this] {
        if (!comparison())
            showNothing();
    });
}

void ComparePage::askWhatToCompareWith(int record, std::function<void()> then) {
    auto* dialog = new PartnerDialog(*workspace_.findRecord(record), workspace_.records(), window());
    connect(dialog, &QDialog::accepted, this, [this, dialog, then = std::move(then)] {
        tabs_->setCurrentIndex(ResultsTab);
        devices_.startAfresh(dialog->chosen());
        then();
    });
    dialog->open();
}

void ComparePage::reopen(const OpenedRuns& saved, const std::vector<int>& records) {
    differences_->setChecked(saved.shown == Shown::DifferencesOnly);
    devices_.reopen(saved, records);
}

void ComparePage::focusSearch() {
    tabs_->setCurrentIndex(CapabilitiesTab);
    search_->setFocus();
    search_->selectAll();
}

Shown ComparePage::shown() const {
    return differences_->isChecked() ? Shown::DifferencesOnly : Shown::Everything;
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    devices_.setActive(true);
}

void ComparePage::hideEvent(QHideEvent* /*event*/) {
    devices_.setActive(false);
}

void ComparePage::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void ComparePage::offerColumnMenu(ColumnHeader* header) {
    connect(header, &QWidget::customContextMenuRequested, this, [this, header](QPoint position) {
        const std::optional<std::size_t> column = header->columnAt(position);
        if (!column)
            return;
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction("Use as the baseline", this, [this, column] { devices_.setBaseline(column); });
        menu->addAction("Remove from the comparison", this, [this, column] { devices_.remove(*column); });
        menu->popup(header->mapToGlobal(position));
    });
}

void ComparePage::fillBaselineMenu(QMenu* menu) {
    menu->clear();
    const auto offer = [&](const QString& text, std::optional<std::size_t> column, bool current) {
        QAction* action = menu->addAction(text, this, [this, column] { devices_.setBaseline(column); });
        action->setCheckable(true);
        action->setChecked(current);
    };
    const std::shared_ptr<const Comparison> compared = comparison();
    offer("Each device's first run, else the first device", std::nullopt, !devices_.hasBaseline());
    menu->addSeparator();
    for (std::size_t column = 0; compared && column < compared->columns.size(); ++column)
        offer(toQt(compared->columns[column].heading).simplified().replace('&', "&&"), column,
              devices_.hasBaseline() && compared->isBaseline(column));
}

void ComparePage::pickDevices() {
    auto* picker = new DevicePicker(workspace_, devices_.chosen(), this);
    connect(picker, &QDialog::accepted, this, [this, picker] { devices_.choose(picker->chosen()); });
    picker->open();
}

void ComparePage::display() {
    const bool some = comparison() != nullptr;
    const bool onCapabilities = tabs_->currentIndex() == CapabilitiesTab;
    for (QWidget* control : std::initializer_list<QWidget*>{tabs_, differences_, baseline_})
        control->setVisible(some);
    search_->setVisible(some && onCapabilities);
    conclusions_->setNotices(
        conclusionsOf(onCapabilities ? nullptr : comparison().get(), devices_.problems()));
    // Neither view holds on to runs that it no longer shows.
    table_->setTable(
        figuresOf(onCapabilities ? nullptr : comparison(), shown(), unfolded_ || differences_->isChecked()));
    capabilities_.setComparison(onCapabilities ? comparison() : nullptr, shown(), search_->text());
    showPlots();
    if (!some)
        showNothing();
    else if (onCapabilities)
        showCapabilities();
    else
        showResults();
    fit();
}

void ComparePage::showResults() {
    const std::string unshared = shown() == Shown::Everything ? describeUnshared(*comparison()) : "";
    unshared_->setText((unfolded_ ? "Hide " : "Show ") +
                       toQt(unshared).simplified().left(100).replace('&', "&&"));
    unshared_->setVisible(!unshared.empty());
    views_->setCurrentWidget(table_->selectedRow() != nullptr ? static_cast<QWidget*>(results_)
                                                              : placeholder_);
    if (!comparison()->rows.empty()) {
        placeholder_->say("No differences", "Every figure is the same as its baseline.");
        placeholder_->offer("Show all figures", [this] { differences_->setChecked(false); });
    } else {
        placeholder_->say("Nothing was measured", "These devices were only listed.");
        placeholder_->offer("Compare their capabilities",
                            [this] { tabs_->setCurrentIndex(CapabilitiesTab); });
    }
}

void ComparePage::showCapabilities() {
    const bool searching = !search_->text().trimmed().isEmpty();
    tree_->expandToDepth(differences_->isChecked() || searching ? 1 : 0);
    views_->setCurrentWidget(capabilities_.rowCount() > 0 ? tree_->parentWidget() : placeholder_);
    if (searching) {
        placeholder_->say("Nothing matches", differences_->isChecked()
                                                 ? "No capability that differs holds these words."
                                                 : "No capability holds these words.");
        placeholder_->offer("Clear the search", [this] { search_->clear(); });
        return;
    }
    placeholder_->say("No differences",
                      "These devices and their drivers give the same answer to every query.");
    placeholder_->offer("Show all capabilities", [this] { differences_->setChecked(false); });
}

void ComparePage::showNothing() {
    views_->setCurrentWidget(placeholder_);
    if (devices_.loading()) {
        placeholder_->say({}, "Reading the runs…");
        return;
    }
    placeholder_->say(
        devices_.chosen().empty() ? "Nothing to compare yet" : "One more device is needed",
        "Set any devices side by side: from your runs, from opened files, or from the reference runs "
        "of an H100 and a CPU. Run again after a driver update to see what it changed.");
    if (devices_.chosen().empty() && runQuick_->isEnabled())
        placeholder_->offer("Run the quick suite", [this] { runQuick_->trigger(); });
    else
        placeholder_->offer("Choose from all runs…", [this] { pickDevices(); });
}

void ComparePage::showPlots() {
    const FigureRow* row = table_->selectedRow();
    plots_->display(row != nullptr ? comparison() : nullptr, row);
}

void ComparePage::fit() {
    conclusions_->setRoom(static_cast<std::size_t>(std::clamp((height() - 460) / 130, 1, 3)));
    const int devices = capabilities_.columnCount() - 1;
    if (devices < 1)
        return;
    constexpr int narrowest = 170;
    const int room = width() - 26;
    const int titles = std::min(room * 3 / 10, 320);
    tree_->setColumnWidth(0, titles);
    for (int column = 1; column <= devices; ++column)
        tree_->setColumnWidth(column, std::max((room - titles) / devices, narrowest));
}

} // namespace clgauge::gui
