#include "gui/recording/compared_recordings.h"

#include "gui/recording/time_table_view.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/notice_panel.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include <utility>

namespace clgauge::gui {

ComparedRecordings::ComparedRecordings()
    : sides_(paragraph({}, TextRole::Small)), answer_(paragraph({}, TextRole::Strong)),
      cautions_(new NoticePanel(NoticePanel::Look::Bare)), tabs_(tabsOf("Views of the comparison", {})),
      stack_(new QStackedWidget) {
    setLayout(columnOf({cardOf(columnOf({answer_, sides_, cautions_}, 9, {14, 11, 14, 11})),
                        rowOf({tabs_}, 0, {4, 0, 0, 0}),
                        {cardOf(columnOf({stack_}, 0, {5, 5, 5, 3})), 1}}));
    connect(tabs_, &QTabBar::currentChanged, stack_, &QStackedWidget::setCurrentIndex);
}

void ComparedRecordings::display(const RecordingComparison& comparison) {
    answer_->setText(toQt(comparison.answer));
    sides_->setText(toQt("Before: " + comparison.before.label + ".  After: " + comparison.after.label + '.'));
    Notices cautions;
    for (const std::string& caution : comparison.cautions)
        cautions.push_back({.severity = Severity::Warning, .sentence = caution});
    cautions_->setNotices(cautions);
    std::size_t index = 0;
    for (TimeTable& table : tablesOf(comparison)) {
        if (index == tables_.size()) {
            stack_->addWidget(tables_.emplace_back(new TimeTableView(toQt(table.title) + " compared")));
            tabs_->addTab(toQt(table.title));
            // A hidden bar does not tell its layout that it has grown.
            tabs_->updateGeometry();
        }
        tables_[index++]->display(std::move(table));
    }
}

} // namespace clgauge::gui
