#pragma once

#include "gui/workspace/recording_job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace clgauge::gui {

/// The program that is running: for how long, how many commands it has given, and what it prints.
class RecordingProgressView final : public QWidget {
public:
    RecordingProgressView(const RecordingJob& job, QAction* stop);

    /// Starts from nothing done.
    void begin(const QString& command);

private:
    void showProgress(const RecordingProgress& progress, const QString& output);

    const RecordingJob& job_;
    QLabel* title_;
    QLabel* status_;
    QLabel* command_;
    QPlainTextEdit* output_;
};

} // namespace clgauge::gui
