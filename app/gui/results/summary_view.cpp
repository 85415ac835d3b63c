#include "gui/results/summary_view.h"

#include "analysis/health/device_verdicts.h"
#include "analysis/verdicts/run_findings.h"
#include "gui/results/summary_parts.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "report/sharing/shareable.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>

#include <algorithm>
#include <memory>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr int summaryGap = 16;

QWidget* panelOf(const Notices& notices, std::size_t lines) {
    auto* panel = new NoticePanel;
    panel->setRoom(lines);
    panel->setNotices(notices);
    return panel;
}

void addFindings(QBoxLayout* page, const Run& run, bool errors) {
    constexpr std::size_t mostLines = 4;
    const Notices notices = findingNotices(run, [&](const Finding& finding) {
        return (finding.severity == Severity::Error) == errors && concernsRun(run, finding) &&
               !isConcluded(run, finding);
    });
    if (!notices.empty())
        page->addWidget(panelOf(notices, mostLines));
}

} // namespace

SummaryView::SummaryView(Opener open, QAction* runAgain) : open_(std::move(open)), runAgain_(runAgain) {
    makeScrolling(this);
    setFocusPolicy(Qt::ClickFocus);
}

void SummaryView::display(SharedRun run, const std::vector<Verdict>& verdicts, bool measuring,
                          const Run* fleet) {
    const SharedRun before = std::exchange(run_, std::move(run));
    QBoxLayout* page = columnOf({}, summaryGap);
    // Half of a run would give a verdict that the other half overturns.
    standings_ = deviceVerdicts(fleet != nullptr ? *fleet : *run_);
    if (measuring) {
        for (DeviceVerdict& standing : standings_)
            standing = {standing.device, Health::Unknown, "Measuring. The verdict follows at the end."};
    } else if (const std::optional<Disturbance> disturbance = disturbanceOf(*run_)) {
        page->addWidget(disturbanceBanner(
            *disturbance,
            runAgain_->isVisible() ? boundTo(styledButton("Run again", "primary"), runAgain_) : nullptr));
    }
    const std::vector<DeviceGlance> glances = glancesAt(*run_, standings_);
    for (const DeviceGlance& glance : glances)
        page->addWidget(glancePanel(*run_, glance, [this](const RowKey& row) { open_(row, std::nullopt); }));
    if (glances.empty() && !measuring && !standings_.empty())
        page->addWidget(panelOf(healthNotices(*run_, fleet), mostVerdictsShown + 1));
    addFindings(page, *run_, true);
    if (!verdicts.empty())
        page->addWidget(conclusions(verdicts));
    addFindings(page, *run_, false);
    page->addStretch(1);
    setScrolled(this, page);
    if (!before || before->environment.started != run_->environment.started)
        verticalScrollBar()->setValue(0);
}

QWidget* SummaryView::conclusionCard(const Conclusion& conclusion) const {
    const auto opener = [this](const Verdict& verdict) {
        return
            [this, row = RowKey{verdict.benchmark, verdict.queue}, plot = verdict.plot] { open_(row, plot); };
    };
    QBoxLayout* links = rowOf({}, 0);
    QLabel* title = plainLabel(toQt(benchmarkTitle(*run_, conclusion.benchmark)), TextRole::Section);
    title->setMinimumWidth(1);
    QBoxLayout* card = columnOf({rowOf({{title, 1}, links})}, 5, {13, 10, 10, 8});
    std::vector<RowPlot> linked;
    if (conclusion.chart)
        card->addWidget(chartButton(*conclusion.chart, opener(conclusion.verdicts.at(conclusion.charted))));
    for (const Verdict& verdict : conclusion.verdicts) {
        const Severity severity = verdict.severity;
        QBoxLayout* line = rowOf({{paragraph(toQt(noticeOf(*run_, verdict).sentence)), 1}});
        if (severity != Severity::Note)
            line->insertWidget(0, glyphBadge(Glyph::Alert, [severity] { return severityColour(severity); }),
                               0, Qt::AlignTop);
        card->addLayout(line);
        if (contains(linked, verdict.plot))
            continue;
        linked.push_back(verdict.plot);
        QPushButton* link = styledButton(toQt(titleOf(verdict.plot)) + " ›", "link");
        link->setAccessibleName(title->text() + ": " + toQt(titleOf(verdict.plot)));
        connect(link, &QPushButton::clicked, this, opener(verdict));
        links->addWidget(link);
    }
    card->addStretch(1);
    return cardOf(card);
}

QWidget* SummaryView::conclusions(const std::vector<Verdict>& verdicts) const {
    constexpr int narrowestCard = 400;
    const std::vector<QWidget*> cards = mapped(conclusionsFrom(*run_, verdicts),
                                               [this](const Conclusion& one) { return conclusionCard(one); });
    return cardGrid(cards, narrowestCard, cards.size() > 1 ? 2 : 1);
}

QImage SummaryView::picture() const {
    const Run shared = shareable(*run_);
    QBoxLayout* page = columnOf({}, summaryGap, {20, 18, 20, 14});
    if (const std::optional<Disturbance> disturbance = disturbanceOf(shared))
        page->addWidget(disturbanceBanner(*disturbance, nullptr));
    const std::vector<DeviceGlance> glances = glancesAt(shared, standings_);
    for (const DeviceGlance& glance : glances)
        page->addWidget(glancePanel(shared, glance, {}));
    if (glances.empty())
        page->addWidget(paragraph(toQt(tallyOf(standings_)), TextRole::Title));
    const Environment& environment = shared.environment;
    page->addWidget(paragraph(joinFilled({toQt(shared.name), "clgauge " + toQt(environment.version),
                                          toQt(environment.started).left(10), toQt(environment.system)},
                                         " · "),
                              TextRole::Muted));

    const std::unique_ptr<QWidget> sheet(widgetOf(page));
    sheet->setAttribute(Qt::WA_DontShowOnScreen);
    sheet->setAttribute(Qt::WA_QuitOnClose, false);
    const int wide = 76 * fontMetrics().height() * 5 / 6;
    sheet->ensurePolished();
    sheet->setFixedSize(wide, std::max(page->totalHeightForWidth(wide), 1));
    // Twice the size stays sharp on dense displays.
    QImage image(sheet->size() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    sheet->render(&image);
    return image;
}

} // namespace clgauge::gui
