#include "gui/inspect/inspect_page.h"

#include "gui/inspect/overview.h"
#include "gui/inspect/property_tree.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"
#include "report/sharing/shareable.h"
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
      notices_(new NoticePanel), tabs_(tabsOf("Device views", {"Overview", "All properties"})),
      search_(searchOf("Search properties")), overview_(scrolling()), properties_(new PropertyTree) {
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
    views->addWidget(properties_);
    connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        properties_->setSearch(words);
        if (!words.isEmpty())
            tabs_->setCurrentIndex(1);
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
        if (std::exchange(claimsStatus_, claimsStatus()) != claimsStatus() || changed)
            showDevice(*device);
    } else if (place.kind == Place::Kind::Platform) {
        const Platform& platform = run->platforms.at(place.index);
        showProblem(toQt(platform.name) + " has no device",
                    problemNotices(*run, run->drivers.at(platform.driver), platform.problem));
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
    if (columnsFor(width()) != columns_)
        showOverview();
}

void InspectPage::showDevice(const Device& device) {
    colour_ = static_cast<std::size_t>(&device - run_->devices.data());
    name_->setText(toQt(deviceTitle(*run_, device)));
    summary_->setText(toQt(deviceSummary(device) + ", on " + platformOf(*run_, device).name));
    const std::string& library = driverOf(*run_, device).library;
    notices_->setNotices(findingNotices(*run_, [&](const Finding& finding) {
        return finding.device.empty() ? finding.driver == library && finding.host == device.host &&
                                            finding.severity != Severity::Note
                                      : finding.device == device.id;
    }));
    properties_->setSheet(deviceSheet(*run_, device), shareableSheet(*run_, device));
    showOverview();
    setCurrentWidget(devicePage_);
    devicePage_->update();
}

void InspectPage::showOverview() {
    columns_ = columnsFor(width());
    if (const Device* device = run_ ? findDevice(*run_, place_.device) : nullptr)
        setScrolled(overview_, columnOf({overviewCards(*run_, *device, columns_),
                                         claimsCard(device->claims, claimsFooter(*device)),
                                         {}},
                                        gutter));
}

void InspectPage::showProblem(const QString& title, const Notices& notices) {
    QPushButton* again = boundTo(styledButton("Look again", ""), refresh_);
    QPushButton* other = boundTo(styledButton("Add another machine…", ""), addMachine_);
    setScrolled(problem_, problemPage(title, notices, rowOf({again, other, {}})));
    setCurrentWidget(problem_);
}

QString InspectPage::claimsStatus() const {
    if (place_.record != 0 || !workspace_.jobs().probing(place_.device))
        return {};
    return workspace_.jobs().measuring() ? "The claims will be tried when the run has ended."
                                         : "Trying what the driver claims…";
}

QLayout* InspectPage::claimsFooter(const Device& device) {
    if (!claimsStatus_.isEmpty())
        return rowOf({paragraph(claimsStatus_, TextRole::Muted)});
    if (!device.claims.empty())
        return nullptr;
    if (place_.record != 0)
        return rowOf({paragraph("The claims were not tried in this run.", TextRole::Muted)});
    // Never unasked: probes go past a device's limits on purpose, and that has been seen to hang a GPU.
    QPushButton* start = styledButton("Try the claims", "");
    connect(
        start, &QPushButton::clicked, this,
        [this, id = device.id] {
            workspace_.jobs().probe(id);
            claimsStatus_ = claimsStatus();
            showOverview();
        },
        Qt::QueuedConnection);
    return rowOf(
        {{paragraph(
              "Find out which queue modes, local sizes, language versions and precisions really work. This "
              "goes past the device's limits on purpose, so a faulty driver may stall for a while.",
              TextRole::Muted),
          1},
         start},
        24);
}

} // namespace clgauge::gui
