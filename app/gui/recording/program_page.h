#pragma once

#include "analysis/recording/recording_comparison.h"
#include "gui/recording/record_dialog.h"
#include "gui/workspace/recording_library.h"
#include "gui/workspace/window_actions.h"

#include <QVariant>
#include <QWidget>

class QComboBox;
class QMenu;
class QStackedWidget;

namespace clgauge::gui {

class ComparedRecordings;
class Placeholder;
class RecordingProgressView;
class RecordingView;

/// Records programs, and shows one recording or two compared. Nothing runs but through a RecordDialog.
class ProgramPage final : public QWidget {
    Q_OBJECT
public:
    ProgramPage(Workspace& workspace, const WindowActions& actions);

    /// Takes up what the workspace now holds.
    void display();
    void showRecording(int id);
    void askToRecord();

    /// What is in view. At most one of them is not null.
    const RecordingEntry* shownEntry() const;
    const std::shared_ptr<const RecordingComparison>& comparison() const { return comparison_; }

signals:
    /// The user has chosen something else to see, or has started a program.
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeHeader();
    void fillCompareMenu();
    void askToRun(const RecordingEntry* again, std::optional<WantedLaunch> launch);
    void askToRemove();
    void choose(int shown, int other);
    void displayHeader();
    QWidget* displayBody();
    QWidget* displayMissing(const RecordingEntry* entry);

    Workspace& workspace_;
    RecordingLibrary& library_;
    const WindowActions& actions_;
    int shown_ = 0;
    int other_ = 0;        ///< What it is compared with, or 0.
    bool swapped_ = false; ///< The later of the two counts as before.
    int compareNext_ = 0;  ///< What the next recording that comes is to be compared with.
    QVariantList listed_;  ///< The ids in the chooser.
    std::optional<TypedCommand> running_;
    std::shared_ptr<const RecordingComparison> comparison_;

    QComboBox* chooser_;
    QPushButton* again_;
    QPushButton* compare_;
    QMenu* compareMenu_;
    QPushButton* swap_;
    QPushButton* alone_;
    QPushButton* remove_;
    QWidget* header_;
    QStackedWidget* body_;
    Placeholder* placeholder_;
    RecordingProgressView* progress_;
    RecordingView* view_;
    ComparedRecordings* compared_;
};

} // namespace clgauge::gui
