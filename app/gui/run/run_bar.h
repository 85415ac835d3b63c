#pragma once

#include "supervisor/supervisor.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QProgressBar;
class QPushButton;

namespace clgauge::gui {

/// What is being measured and how long is left, beside the buttons Run (or Stop) and Export.
class RunBar final : public QWidget {
public:
    /// The buttons follow whether `run` and `stop` are enabled.
    RunBar(QAction* run, QAction* stop, QMenu* otherRuns, QMenu* exports);

    /// Starts from nothing done, with that status, or ends the display of progress.
    void setMeasuring(bool measuring, const QString& status);
    void setProgress(const Run& run, const Progress& progress);

    /// Shows until the next if `lasting`, otherwise for a few seconds. A run's progress goes first.
    void announce(const QString& message, bool lasting);
    /// That it has been saved, with links to it and its folder.
    void announceFile(const QString& path);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void countDown();
    void showStatus();

    QLabel* status_;
    QLabel* timeLeft_;
    QProgressBar* bar_;
    QPushButton* openFile_;
    QPushButton* openFolder_;
    QString savedFile_; ///< Of the announcement in view.
    QString statusText_;
    std::optional<std::chrono::seconds> left_;
    QTimer countdown_;
    QTimer announcement_;
};

} // namespace clgauge::gui
