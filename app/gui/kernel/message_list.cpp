#include "gui/kernel/message_list.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/notice_panel.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

namespace clgauge::gui {
namespace {

std::string devicesInWords(const std::vector<std::string>& titles) {
    return titles.size() > 2 ? formatCount(titles.size(), "device") : formatList(titles);
}

SourceMessages messagesOfBuilds(const Run& machine, const std::vector<KernelBuild>& builds) {
    SourceMessages messages;
    std::vector<std::string> built;
    std::vector<std::string> failed;
    for (const KernelBuild& build : builds) {
        const Device* device = findDevice(machine, build.device);
        const std::string title = device == nullptr ? build.device : deviceTitle(machine, *device);
        (build.problem.empty() ? built : failed).push_back(title);
        std::vector<Diagnostic> said = parseBuildLog(build.log);
        if (!build.problem.empty() && std::ranges::none_of(said, [](const Diagnostic& each) {
                return each.severity == Severity::Error;
            }))
            said.push_back({.message = build.problem});
        for (const Diagnostic& each : said)
            addOnce(messages.diagnostics, each);
        if (!trimmed(build.log).empty())
            messages.logs.push_back(
                {build.problem.empty() ? Severity::Note : Severity::Error, title, build.problem, build.log});
    }
    QStringList sentences;
    if (!failed.empty())
        sentences << toQt("Did not build on " + devicesInWords(failed) + ".");
    if (!built.empty())
        sentences << toQt("Built on " + devicesInWords(built) + ".");
    messages.summary = sentences.join(' ');
    messages.severity = failed.empty() ? Severity::Note : Severity::Error;
    return messages;
}

} // namespace

std::map<int, Severity> SourceMessages::linesOf(const std::string& file) const {
    std::map<int, Severity> lines;
    for (const Diagnostic& each : diagnostics) {
        if (each.file == file && each.line > 0) {
            Severity& gravest = lines[static_cast<int>(each.line)];
            gravest = std::max(gravest, each.severity);
        }
    }
    return lines;
}

SourceMessages messagesOf(const KernelBuilder& builder, const Workspace& workspace) {
    // The last messages stay during a build, so that the list does not jump at each key.
    SourceMessages messages = messagesOfBuilds(*workspace.machine(), builder.builds());
    switch (builder.state()) {
    case KernelBuilder::State::Built:
        return messages;
    case KernelBuilder::State::Failed:
        return {builder.problem(), Severity::Error};
    case KernelBuilder::State::Idle:
        return {!workspace.checkedDevices().empty() ? "Open a .cl file, paste source, or try an example."
                : workspace.jobs().listing()        ? "Waiting for the devices…"
                                                    : "Check a device to build for."};
    case KernelBuilder::State::Stale:
        messages.summary = "Press Build: other machines build only when asked.";
        break;
    case KernelBuilder::State::Building:
        messages.summary = workspace.jobs().measuring() ? "Builds when the run has ended." : "Building…";
        break;
    }
    messages.severity = Severity::Note;
    return messages;
}

SourceMessages messagesOf(const Simulation& simulation) {
    SourceMessages messages{toQt(trimmed(simulation.problem + " " + simulation.summary)),
                            simulation.problem.empty() ? Severity::Note : Severity::Error,
                            simulation.findings};
    for (const Diagnostic& each : simulation.findings)
        messages.severity = std::max(messages.severity, each.severity);
    if (!trimmed(simulation.log).empty())
        messages.logs.push_back({messages.severity, "Oclgrind", "", simulation.log});
    return messages;
}

MessageList::MessageList()
    : badge_(glyphBadge(Glyph::Info, [this] { return severityColour(messages_.severity); })),
      summary_(paragraph()), logs_(styledButton("Log", "link")), list_(new QListWidget) {
    setProperty("look", "card");
    list_->setAccessibleName("Messages");
    list_->setWordWrap(true);
    list_->setIconSize({16, 16});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    setLayout(columnOf({rowOf({columnOf({badge_, {}}, 0), {summary_, 1}, columnOf({logs_, {}}, 0)}), list_},
                       6, {12, 10, 10, 10}));
    connect(logs_, &QPushButton::clicked, this, [this] { showNotices(this, "Log", messages_.logs); });
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated}) {
        connect(list_, signal, this, [this](const QModelIndex& index) {
            emit picked(messages_.diagnostics.at(static_cast<std::size_t>(index.row())));
        });
    }
}

void MessageList::setMessages(const SourceMessages& messages) {
    if (messages.diagnostics != messages_.diagnostics) {
        list_->clear();
        for (const Diagnostic& each : messages.diagnostics) {
            const auto colour = [severity = each.severity] { return severityColour(severity); };
            list_->addItem(new QListWidgetItem(
                glyphIcon(each.severity == Severity::Note ? Glyph::Info : Glyph::Alert, colour),
                toQt(toString(each))));
        }
    }
    messages_ = messages;
    summary_->setText(messages.summary);
    badge_->update();
    logs_->setVisible(!messages.logs.empty());
    list_->setVisible(list_->count() > 0);
    list_->setFixedHeight(std::min(list_->count() + 1, 5) * (fontMetrics().lineSpacing() + 9));
}

} // namespace clgauge::gui
