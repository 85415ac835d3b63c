#include "gui/results/timeline_pane.h"

#include "gui/style/glyphs.h"
#include "gui/style/theme.h"
#include "rules/device_colours.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QCheckBox>
#include <QComboBox>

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
    : TimelineBrowser(enlarge), device_(new QComboBox),
      allModes_(optionOf("All modes", "Each measured queue mode, one above the other on one scale.")),
      allSamples_(optionOf("All samples", "Every sample whose events were kept, not only the median one.")),
      stackWaiting_(optionOf("Stack waits", "Give a command its own row from the moment it is queued.")) {
    allModes_->setChecked(true);
    device_->setAccessibleName("Device");
    device_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    device_->setMinimumWidth(110);
    for (QWidget* option : std::initializer_list<QWidget*>{device_, allModes_, allSamples_, stackWaiting_})
        addOption(option);

    connect(device_, &QComboBox::activated, this, &TimelinePane::rebuild);
    for (QCheckBox* option : {allModes_, allSamples_, stackWaiting_})
        connect(option, &QCheckBox::toggled, this, &TimelinePane::rebuild);
}

std::string TimelinePane::display(SharedRun run, const RowKey& row) {
    run_ = std::move(run);
    row_ = row;
    const QVariant chosen = device_->currentData();
    device_->clear();
    for (const Device& device : run_->devices) {
        if (std::ranges::any_of(run_->results, [&](const Result& result) {
                return result.device == device.id && result.benchmark == row.benchmark &&
                       isTraced(*run_, result);
            }))
            device_->addItem(glyphIcon(Glyph::Dot, [colour = deviceColour(
                                                        *run_, device)] { return seriesColour(colour); }),
                             toQt(deviceTitle(*run_, device)), QByteArray::fromStdString(device.id));
    }
    device_->setCurrentIndex(std::max(device_->findData(chosen), 0));
    device_->setVisible(device_->count() > 1);
    if (device_->count() > 0) {
        rebuild();
        return {};
    }
    const Result* any =
        firstWhere(run_->results, [&](const Result& result) { return result.benchmark == row.benchmark; });
    return timelineOf(*run_, {any != nullptr ? any->device : "", row.benchmark, row.queue}).caption;
}

void TimelinePane::rebuild() {
    const Device* device = findDevice(*run_, device_->currentData().toByteArray().toStdString());
    if (device == nullptr)
        return;
    const TimelineRequest request{device->id, row_.benchmark,
                                  allModes_->isChecked() ? std::nullopt : std::optional(row_.queue),
                                  allSamples_->isChecked(), stackWaiting_->isChecked()};
    display(toQt(benchmarkTitle(*run_, row_.benchmark) + ": " + deviceTitle(*run_, *device)),
            deviceColour(*run_, *device), [run = run_, request] { return timelineOf(*run, request); });
}

} // namespace clgauge::gui
