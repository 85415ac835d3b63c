#include "gui/kernel/kernel_results.h"

#include "analysis/compare/comparison.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"
#include "kernel/launch/kernel_plan.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include <algorithm>

namespace clgauge::gui {
namespace {

// The table is made afresh several times a second while a search is under way.
constexpr std::size_t mostLiveRows = 100;

QString changeInWords(const FigureCell& cell) {
    switch (cell.judgement) {
    case Judgement::Faster:
    case Judgement::Slower:
        return toQt(cell.verdict) + " than the last measurement";
    case Judgement::Same:
        return "The same as the last measurement";
    case Judgement::CannotTell:
        return "Cannot tell it from the last measurement";
    case Judgement::NotComparable:
        return "Not comparable with the last measurement";
    case Judgement::Baseline:
    case Judgement::NoFigure:
        break;
    }
    return {};
}

} // namespace

KernelResults::KernelResults(const KernelRuns& runs)
    : runs_(runs), placeholder_(new Placeholder), choice_(new QComboBox),
      time_(plainLabel({}, TextRole::Title)), change_(paragraph({}, TextRole::Strong)), winner_(paragraph()),
      copy_(styledButton("Copy the winner", "link")), notices_(new NoticePanel(NoticePanel::Look::Bare)),
      table_(new QTableView) {
    choice_->setAccessibleName("Device and queue mode");
    choice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    time_->setAccessibleName("Best time");
    winner_->setFont(fixedFont());
    table_->setModel(&model_);
    showAsRows(table_, "Launches", 8);
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table_->horizontalHeader()->setResizeContentsPrecision(50);
    table_->horizontalHeader()->setProperty("look", "tight");
    table_->setSortingEnabled(true);
    QPushButton* plots = styledButton("Plots", "link");

    addWidget(placeholder_);
    addWidget(cardOf(columnOf(
        {columnOf({choice_, rowOf({{time_, 1}, plots}), change_, rowOf({{winner_, 1}, copy_}), notices_}, 6,
                  {9, 7, 5, 0}),
         rule(),
         {table_, 1}},
        6, {5, 5, 5, 5})));

    connect(&runs_, &KernelRuns::changed, this, &KernelResults::display);
    connect(choice_, &QComboBox::activated, this, &KernelResults::showChoice);
    connect(copy_, &QPushButton::clicked, this, [this] { copyText(winner_->text()); });
    connect(plots, &QPushButton::clicked, this, &KernelResults::plotsWanted);
    display();
}

const Result* KernelResults::chosenResult() const {
    const QModelIndexList selected = table_->selectionModel()->selectedRows();
    return selected.isEmpty() ? best_ : &model_.resultAt(selected.front().row());
}

void KernelResults::resizeEvent(QResizeEvent* event) {
    QStackedWidget::resizeEvent(event);
    notices_->setRoom(static_cast<std::size_t>(std::clamp((height() - 280) / 110, 1, 4)));
}

void KernelResults::display() {
    run_ = runs_.run();
    listChoices();
    showChoice();
    notices_->setNotices(run_ && !runs_.measuring() ? resultNotices(*run_, verdictsOf(*run_)) : Notices{});
    setCurrentIndex(choices_.empty() ? 0 : 1);
    if (runs_.measuring())
        placeholder_->say("Measuring", "Each launch appears here as soon as it has been timed.");
    else if (run_)
        placeholder_->say("Nothing was measured", "The run ended before its first launch.");
    else
        placeholder_->say("No results yet", "Measure the kernel, and its best launch appears here.");
}

void KernelResults::listChoices() {
    choices_.clear();
    QStringList titles;
    for (const Device* device : run_ ? measuredDevices(*run_) : std::vector<const Device*>{}) {
        for (const RowKey& row : measuredRows(*run_)) {
            if (row.benchmark != benchmarkIdOf(run_->plan->kernel->setup) ||
                resultsOf(*run_, *device, row).empty())
                continue;
            choices_.emplace_back(device, row);
            titles << toQt(deviceTitle(*run_, *device) + ", " + toString(row.queue));
        }
    }
    const QString chosen = choice_->currentText();
    choice_->clear();
    choice_->addItems(titles);
    choice_->setCurrentText(chosen);
    choice_->setVisible(titles.size() > 1);
}

void KernelResults::showChoice() {
    best_ = nullptr;
    std::optional<SearchOutcome> outcome;
    if (!choices_.empty()) {
        const auto& [device, row] = choices_.at(static_cast<std::size_t>(choice_->currentIndex()));
        outcome = searchOutcomeOf(*run_, *device, row);
        showChange(*device, row);
    }
    model_.setTable(run_, outcome
                              ? tuningTableOf(*run_, *outcome, runs_.measuring() ? mostLiveRows : SIZE_MAX)
                              : TuningTable{});
    // There is little room beside the editor, and a remark says more than a count of launches.
    for (int column = 0; column < model_.columnCount(); ++column)
        table_->setColumnHidden(column, model_.kindOf(column) == TuningColumn::Kind::Launches);
    table_->resizeColumnsToContents();
    const Result* winner = outcome ? outcome->winner : nullptr;
    if (outcome && !outcome->ranked.empty())
        best_ = winner != nullptr ? winner : outcome->ranked.front();
    time_->setText(winner != nullptr   ? toQt(formatFigure(winner->value.value(), winner->unit))
                   : runs_.measuring() ? "Measuring…"
                                       : "No launch to recommend");
    const bool settled = winner != nullptr && !runs_.measuring();
    showText(winner_, settled ? toQt(textToPaste(*run_, *winner)) : QString());
    copy_->setVisible(settled);
}

void KernelResults::showChange(const Device& device, const RowKey& row) {
    showText(change_, {});
    const SharedRun& before = runs_.runBefore();
    if (runs_.measuring() || !before || findDevice(*before, device.id) == nullptr)
        return;
    const Comparison comparison =
        compare({sourceOf(before), sourceOf(run_)}, {{0, device.id}, {1, device.id}}, 0);
    const FigureRow* compared =
        firstWhere(comparison.rows, [&](const FigureRow& each) { return each.key == row; });
    if (compared == nullptr)
        return;
    const FigureCell& cell = compared->cells.back();
    const QString words = changeInWords(cell);
    if (words.isEmpty())
        return;
    showText(change_,
             words + " (" + toQt(compared->cells.front().figure) + ")" +
                 (cell.flags.empty() ? "" : ": " + toQt(formatList(mapped(cell.flags, &Flag::brief)))));
    change_->setToolTip(plainTip(toQt(cell.detail)));
}

} // namespace clgauge::gui
