#include "gui/kernel/launch_cards.h"

#include "gui/kernel/kernel_form.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "kernel/launch/kernel_findings.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/macros.h"
#include "rules/device_colours.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "wording/run_wording.h"

#include <QLabel>

namespace clgauge::gui {
namespace {

// A fleet has hundreds of devices, and few of them differ.
constexpr std::size_t mostLaunchCards = 8;

QLayout* validityLine(const LocalSize& size, const LaunchCheck& check) {
    const bool valid = check.rule.empty();
    const QString what = size.empty() ? "The driver's choice" : "Local size " + toQt(toString(size));
    QBoxLayout* texts = columnOf({}, 2);
    texts->addWidget(paragraph(valid ? what + " is valid." : what + " is not valid.",
                               valid ? TextRole::Body : TextRole::Strong));
    for (const std::string& text : {check.rule, check.advice}) {
        if (!text.empty())
            texts->addWidget(paragraph(toQt(text)));
    }
    if (!check.error.empty())
        texts->addWidget(paragraph(toQt(check.error), TextRole::Muted));
    QWidget* badge = glyphBadge(valid ? Glyph::Check : Glyph::Cross,
                                [valid] { return valid ? colours().good : colours().error; });
    return rowOf({columnOf({badge, {}}, 0), {texts, 1}}, 6);
}

QWidget* launchCard(const Run& machine, const Device& device, const KernelSetup& setup,
                    const KernelBuild& build, const BuiltKernel& kernel) {
    QWidget* dot =
        glyphBadge(Glyph::Dot, [colour = deviceColour(machine, device)] { return seriesColour(colour); });
    QBoxLayout* rows =
        columnOf({rowOf({dot, {paragraph(toQt(deviceTitle(machine, device)), TextRole::Strong), 1}}, 6)}, 5,
                 {14, 12, 14, 12});
    if (const std::string macros = combinationName(setup, build.combination); !macros.empty())
        rows->addWidget(paragraph("With " + toQt(macros), TextRole::Muted));
    try {
        for (const CheckedSize& checked : checkSizes(device, setup, build, kernel))
            rows->addLayout(validityLine(checked.size, checked.check));
    } catch (const InputError&) {
        // The page says what is wrong with the sizes.
    }
    for (const LimitRow& limit : limitRows(device, setup, kernel, build.combination)) {
        QLabel* title = plainLabel(toQt(limit.title), TextRole::Muted);
        title->setMinimumWidth(formLabelWidth());
        QWidget* row = widgetOf(rowOf({columnOf({title, {}}, 0), {paragraph(toQt(limit.value)), 1}}));
        row->setToolTip(plainTip(toQt(limit.query)));
        rows->addWidget(row);
    }
    return cardOf(rows);
}

} // namespace

QLayout* launchCards(const Run& machine, const KernelSetup& setup, const std::vector<KernelBuild>& builds) {
    QBoxLayout* cards = columnOf({});
    std::size_t count = 0;
    for (const KernelBuild& build : builds) {
        const Device* device = findDevice(machine, build.device);
        const BuiltKernel* kernel = findKernel(build, setup.kernel);
        if (device != nullptr && kernel != nullptr && ++count <= mostLaunchCards)
            cards->addWidget(launchCard(machine, *device, setup, build, *kernel));
    }
    if (count > mostLaunchCards)
        cards->addWidget(paragraph(toQt("And " + formatCount(count - mostLaunchCards, "more device") +
                                        ". Uncheck others to see them."),
                                   TextRole::Muted));
    return cards;
}

} // namespace clgauge::gui
