#pragma once

#include "gui/jobs/engine_thread.h"

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace clgauge::gui {

class BenchmarkTree;

/// Puts a plan together, checks it at each change, and shows the command that asks for the same. The choices
/// of the last run are in the user's settings.
class SetupDialog final : public QDialog {
public:
    explicit SetupDialog(QWidget* parent);

    /// `machines` says how to reach the hosts that `machine` lists.
    void prepare(SharedRun machine, std::vector<std::string> devices, std::vector<Machine> machines);

    /// Throws InputError, but never once the dialog has been accepted.
    Plan plan() const;

private:
    QLayout* makeBenchmarks();
    QLayout* makeOptions();
    void recallChoices();
    void rememberChoices() const;
    void checkSuite();
    void validate();

    SharedRun machine_;
    std::vector<std::string> devices_;
    std::vector<Machine> machines_;
    std::string commandLine_;
    QStringList chosen_; ///< The ids that were checked by hand.

    QButtonGroup* suite_;
    BenchmarkTree* benchmarks_;
    QLabel* estimate_;
    QLabel* deviceNames_;
    QCheckBox* inOrder_;
    QCheckBox* outOfOrder_;
    QCheckBox* commandBuffer_;
    QLineEdit* queueCounts_;
    QButtonGroup* sizeChoices_;
    QLineEdit* fixedSizes_;
    QLineEdit* duration_;
    QPlainTextEdit* command_;
    QLabel* problem_;
    QPushButton* copy_;
    QPushButton* run_;
};

} // namespace clgauge::gui
