#pragma once

#include "supervisor/hosts/machines.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace clgauge::gui {

/// Asks which machines to add and how to reach them, and checks that at each change. It has no field for a
/// password. It deletes itself when closed.
class MachineDialog final : public QDialog {
public:
    /// With `changed`, the fields start out as that machine's, and it is replaced.
    MachineDialog(QWidget* parent, std::vector<Machine> known, const Machine* changed);

    /// The known machines and the new ones.
    const std::vector<Machine>& machines() const { return result_; }
    /// Of the first that was typed, once it has been accepted.
    std::string firstLabel() const;

private:
    std::vector<Machine> typed() const;
    void askForNames();
    void validate();

    std::vector<Machine> known_;
    std::vector<Machine> result_;
    QPlainTextEdit* names_;
    QLineEdit* launcher_;
    QLineEdit* worker_;
    QCheckBox* send_;
    QLabel* outcome_;
    QLabel* problem_;
    QPushButton* add_;
};

} // namespace clgauge::gui
