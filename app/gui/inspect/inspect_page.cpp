#include "gui/inspect/inspect_page.h"

#include "analysis/sheets/empty_platforms.h"
#include "gui/inspect/card_cells.h"
#include "gui/inspect/claims_card.h"
#include "gui/inspect/features_table.h"
#include "gui/inspect/overview.h"
#include "gui/inspect/property_tree.h"
#include "gui/inspect/trends_pane.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"
#include "report/sharing/shareable.h"
#include "rules/device_colours.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

#include <utility>

namespace clgauge::gui {
namespace {

enum DeviceTab { OverviewTab, TrendsTab, PropertiesTab };

constexpr int leastWidthForBars = 860;

int columnsFor(int width) {
    return width < 600 ? 1 : width < 980 ? 2 : 3;
}

/// The findings about the driver; failing any, the bare reason.
Notices problemNotices(const Run& run, const Driver& driver, const std::string& reason) {
    Notices notices = findingNotices(run, [&](const Finding& finding) {
        return finding.device.empty() && finding.driver == driver.library && finding.host == driver.host;
    });
    if (notices.empty())
        notices.push_back({Severity::Warning, reason, {}, driver.log});
    return notices;
}

Sheet shareableSheet(const Run& run, const Device& device) {
    Run alone{.environment = run.environment,
              .hosts = run.hosts,
              .drivers = {driverOf(run, device)},
              .platforms = {platformOf(run, device)},
              .devices = {device}};
    alone.platforms.front().driver = 0;
    alone.devices.front().platform = 0;
    alone = shareable(alone);
    return deviceSheet(alone, alone.devices.front());
}

} // namespace

InspectPage::InspectPage(Workspace& workspace, QAction* refresh, QAction* addMachine)
    : workspace_(workspace), refresh_(refresh), addMachine_(addMachine), placeholder_(new Placeholder),
      problem_(scrolling()), name_(paragraph({}, TextRole::Title)), summary_(paragraph({}, TextRole::Muted)),
      notices_(new NoticePanel), tabs_(tabsOf("Device views", {"Overview", "Trends", "All properties"})),
      search_(searchOf("Search properties")), overview_(scrolling()), claimsCard_(new ClaimsCard),
      trendsPane_(new TrendsPane), properties_(new PropertyTree) {
    devicePage_ = makeDevicePage();
    addWidget(placeholder_);
    addWidget(problem_);
    addWidget(devicePage_);
}

QWidget* InspectPage::makeDevicePage() {
    notices_->setRoom(2);
    search_->setMaximumWidth(300);
    auto* views = new QStackedWidget;
    views->addWidget(overview_);
    views->addWidget(trendsPane_);
    views->addWidget(properties_);
    setScrolled(overview_, columnOf({claimsCard_, {}}, gutter));
    // Never unasked: probes go past a device's limits on purpose, and that has been seen to hang a GPU.
    connect(claimsCard_, &ClaimsCard::tryWanted, this, [this] {
        workspace_.jobs().probe(place_.device);
        display(place_);
    });
    connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        properties_->setSearch(words);
        if (!words.isEmpty())
            tabs_->setCurrentIndex(PropertiesTab);
    });

    QPushButton* copy = styledButton("Copy", "");
    auto* formats = new QMenu(copy);
    for (const auto& [title, render] :
         {std::pair{"Copy device as text", &toPlainText}, {"Copy device as Markdown", &toMarkdown}})
        formats->addAction(title, this, [this, asText = render] {
            if (const Device* device = findDevice(*run_, place_.device))
                copyText(toQt(asText(shareableSheet(*run_, *device))));
        });
    attachMenu(copy, formats);

    QWidget* dot = glyphBadge(
        Glyph::Dot, [this] { return seriesColour(colour_); }, 24);
    return widgetOf(columnOf({columnOf({rowOf({dot, {name_, 1}}, 4), rowOf({summary_}, 0, {28, 0, 0, 0})}, 2),
                              notices_,
                              rowOf({tabs_, {}, {search_, 2}, copy}, 8, {4, 0, 0, 0}),
                              {views, 1}},
                             10));
}

void InspectPage::display(const Place& place) {
    const RunRecord* record = workspace_.findRecord(place.record);
    const SharedRun run = record != nullptr && record->run ? record->run : workspace_.machine();
    const bool changed = std::exchange(run_, run) != run || place != place_;
    if (std::exchange(place_, place) != place)
        overview_->verticalScrollBar()->setValue(0);
    if (const Device* device = findDevice(*run, place.device)) {
        if (changed)
            showDevice(*device);
        const int revision = workspace_.library().revision();
        const bool newTrends =
            (std::exchange(revision_, revision) != revision || changed) && takeTrends(*device);
        if (takeClaims(*device) || newTrends || changed)
            showOverview();
    } else if (place.kind == Place::Kind::Platform) {
        showPlatform(place.index);
    } else if (place.kind == Place::Kind::Driver) {
        const Driver& driver = run->drivers.at(place.index);
        showProblem("This driver cannot be used", problemNotices(*run, driver, driver.problem));
    } else if (workspace_.jobs().listing()) {
        placeholder_->say("Looking for OpenCL devices", "Each appears as soon as its driver answers.");
        setCurrentWidget(placeholder_);
    } else if (!workspace_.jobs().failure().empty()) {
        showProblem("clgauge cannot list devices", {{Severity::Error, workspace_.jobs().failure()}});
    } else {
        showProblem("No OpenCL device was found",
                    findingNotices(*run, [](const Finding& finding) { return finding.host.empty(); }));
    }
}

void InspectPage::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
    search_->selectAll();
}

void InspectPage::resizeEvent(QResizeEvent* event) {
    QStackedWidget::resizeEvent(event);
    if (columnsFor(width()) != columns_ || (width() < leastWidthForBars) != narrow_)
        showOverview();
}

void InspectPage::showDevice(const Device& device) {
    colour_ = deviceColour(*run_, device);
    name_->setText(toQt(deviceTitle(*run_, device)));
    summary_->setText(toQt(deviceSummary(device) + ", on " + driverTitle(*run_, device)));
    const std::string& library = driverOf(*run_, device).library;
    notices_->setNotices(findingNotices(*run_, [&](const Finding& finding) {
        // What became of a feature that was never claimed is among the claims.
        if (!finding.claim.empty() && finding.severity == Severity::Note)
            return false;
        return finding.device.empty() ? finding.driver == library && finding.host == device.host &&
                                            finding.severity != Severity::Note
                                      : finding.device == device.id;
    }));
    properties_->setSheet(deviceSheet(*run_, device), shareableSheet(*run_, device));
    setCurrentWidget(devicePage_);
    devicePage_->update();
}

void InspectPage::showOverview() {
    columns_ = columnsFor(width());
    narrow_ = width() < leastWidthForBars;
    const Device* listed = run_ ? findDevice(*run_, place_.device) : nullptr;
    if (listed == nullptr)
        return;
    Device device = *listed;
    device.claims = claims_;
    auto* cards = qobject_cast<QBoxLayout*>(overview_->widget()->layout());
    const auto showTrend = [this](const std::string& benchmark) {
        trendsPane_->select(benchmark);
        tabs_->setCurrentIndex(TrendsTab);
    };
    delete features_;
    delete facts_;
    features_ = cardOf(
        columnOf({featuresTable(*run_, device, trends_, colour_, narrow_, showTrend)}, 0, cardMargins));
    facts_ = widgetOf(overviewCards(*run_, device, columns_));
    cards->insertWidget(0, features_);
    cards->insertWidget(2, facts_);
    // At once, or the page would be short for a moment and lose its place.
    features_->show();
    facts_->show();
}

bool InspectPage::takeTrends(const Device& device) {
    std::vector<const RunSummary*> history;
    for (const RunRecord& record : workspace_.records()) {
        if (record.source == RunRecord::Source::History && record.state != RunRecord::State::Damaged)
            history.push_back(&record.summary);
    }
    DeviceTrends trends = deviceTrends(*run_, device, history);
    trendsPane_->setTrends(trends, colour_);
    std::swap(trends, trends_);
    return trends != trends_;
}

bool InspectPage::takeClaims(const Device& device) {
    const bool atHand = place_.record == 0;
    const bool probing = atHand && workspace_.jobs().probing(device.id);
    ClaimLibrary& library = workspace_.library().claims();
    const TriedClaims* kept = atHand && !probing ? library.find(*run_, device) : nullptr;
    const std::vector<Claim>& claims = kept != nullptr ? kept->claims : device.claims;
    QString status;
    if (probing)
        status = workspace_.jobs().measuring() ? "The claims will be tried when the run has ended."
                                               : "Trying what the driver claims…";
    else if (kept != nullptr)
        status = "Tried with this driver on " +
                 QDateTime::fromString(toQt(kept->tried), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd") +
                 '.' + (library.problem().isEmpty() ? "" : " That will not be kept. " + library.problem());
    else if (claims.empty())
        status = atHand
                     ? "Find out which queue modes, local sizes, language versions and precisions really "
                       "work. This "
                       "goes past the device's limits on purpose, so a faulty driver may stall for a while."
                     : "";
    claimsCard_->display(claims, status, atHand && !probing);
    claimsCard_->setVisible(atHand || !claims.empty());
    return std::exchange(claims_, claims) != claims;
}

void InspectPage::showPlatform(std::size_t index) {
    std::vector<std::size_t> shown = emptyPlatforms(*run_);
    if (!contains(shown, index))
        shown = {index};
    Notices notices;
    for (const std::size_t each : shown) {
        const Platform& platform = run_->platforms.at(each);
        for (const Notice& notice :
             problemNotices(*run_, run_->drivers.at(platform.driver), platform.problem))
            addOnce(notices, notice);
    }
    showProblem(toQt(shown.size() == 1 ? run_->platforms.at(index).name + " has no device"
                                       : formatCount(shown.size(), "platform") + " have no device"),
                notices);
}

void InspectPage::showProblem(const QString& title, const Notices& notices) {
    QPushButton* again = boundTo(styledButton("Look again", ""), refresh_);
    QPushButton* other = boundTo(styledButton("Add another machine…", ""), addMachine_);
    setScrolled(problem_, problemPage(title, notices, rowOf({again, other, {}})));
    setCurrentWidget(problem_);
}

} // namespace clgauge::gui
