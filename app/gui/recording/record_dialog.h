#pragma once

#include "gui/recording/recent_commands.h"
#include "supervisor/recording/recorder.h"

#include <QDialog>

#include <optional>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace clgauge::gui {

/// A launch of a recorded program.
struct WantedLaunch {
    QString kernel;
    std::uint64_t launch = 1;   ///< From 1.
    std::uint64_t launches = 0; ///< Of that kernel, in the recording.
};

/// Asks which program to run and where, checks that at each change, and shows the whole command before it
/// runs. It deletes itself when closed.
class RecordDialog final : public QDialog {
public:
    /// `program` names the one that is expected, if any. With a launch, that is to be captured.
    RecordDialog(QWidget* parent, const TypedCommand& command, const QString& program,
                 std::optional<WantedLaunch> launch);

    TypedCommand typed() const;
    /// Throws InputError, but never once the dialog has been accepted.
    RecordingRequest request() const;

private:
    QLayout* makeCommandRow();
    QLayout* makeFolderRow();
    QLayout* makeCaptureRows();
    QLayout* makeSizesRow();
    void validate();

    std::optional<WantedLaunch> launch_;
    QLineEdit* line_;
    QLineEdit* folder_;
    QLineEdit* sizes_ = nullptr; ///< Without a launch. The next two come with one.
    QLineEdit* number_ = nullptr;
    QLineEdit* setup_ = nullptr;
    QPlainTextEdit* whole_;
    QLabel* problem_;
    QPushButton* copy_;
    QPushButton* start_;
};

} // namespace clgauge::gui
