#include "gui/recording/recording_progress.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/figures.h"

#include <QFileInfo>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>

namespace clgauge::gui {

RecordingProgressView::RecordingProgressView(const RecordingJob& job, QAction* stop)
    : job_(job), title_(paragraph({}, TextRole::Title)), status_(paragraph()),
      command_(paragraph({}, TextRole::Muted)), output_(new QPlainTextEdit) {
    command_->setFont(fixedFont());
    output_->setAccessibleName("What the program prints");
    output_->setPlaceholderText("The program has printed nothing so far.");
    output_->setReadOnly(true);
    output_->setFont(fixedFont());
    setLayout(columnOf({cardOf(rowOf({{columnOf({title_, status_, command_}, 4), 1},
                                      boundTo(styledButton("Stop the program", ""), stop)},
                                     gutter, {14, 11, 14, 11})),
                        {output_, 1}},
                       gutter));
    connect(&job, &RecordingJob::progressed, this, &RecordingProgressView::showProgress);
}

void RecordingProgressView::begin(const QString& command) {
    const RecordingRequest& request = *job_.request();
    const QString program = QFileInfo(toQt(request.command.front())).fileName();
    title_->setText(request.capture ? "Capturing " + toQt(request.capture->kernel) + " from " + program
                                    : "Recording " + program);
    constexpr int longestShown = 300;
    command_->setText(command.size() > longestShown ? command.left(longestShown) + "…" : command);
    status_->setText("Starting…");
    output_->clear();
}

void RecordingProgressView::showProgress(const RecordingProgress& progress, const QString& output) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(progress.elapsed).count();
    const QString commands = toQt(formatCount(progress.commands, "command"));
    if (progress.summarising)
        status_->setText("The program has ended. Summarising " + commands + "…");
    else if (job_.stopping())
        status_->setText("Waiting for the program to end…");
    else
        status_->setText(QString("%1 in %2 s. Stopping keeps what has been recorded.")
                             .arg(progress.commands == 0 ? "No OpenCL command" : commands)
                             .arg(seconds));

    // Whoever has scrolled back or selected something is reading it.
    QScrollBar* scrolled = output_->verticalScrollBar();
    if (scrolled->value() != scrolled->maximum() || output_->textCursor().hasSelection() ||
        output == output_->toPlainText())
        return;
    output_->setPlainText(output);
    output_->moveCursor(QTextCursor::End);
    scrolled->setValue(scrolled->maximum());
}

} // namespace clgauge::gui
