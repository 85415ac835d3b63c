#include "gui/machines/machine_dialog.h"

#include "gui/machines/remembered_machines.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/form_fields.h"
#include "supervisor/hosts/host_file.h"
#include "text/figures.h"
#include "text/lists.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace clgauge::gui {

MachineDialog::MachineDialog(QWidget* parent, std::vector<Machine> known, const Machine* changed)
    : QDialog(parent), known_(std::move(known)),
      names_(textBoxOf("Names", "gpu1 me@server.example.org node[01-04]", 3)),
      launcher_(editOf("Launcher", "ssh")), worker_(editOf("Worker", "clgauge-worker, on the PATH")),
      send_(new QCheckBox("Send them this machine's worker, to keep in ~/.cache/clgauge")),
      outcome_(paragraph({}, TextRole::Muted)), problem_(paragraph()),
      add_(acceptButton(this, changed != nullptr ? "Connect" : "Add")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(changed != nullptr ? "Change machine" : "Add machine");
    if (changed != nullptr) {
        std::erase(known_, *changed);
        names_->setPlainText(QString::fromStdString(changed->name));
        launcher_->setText(QString::fromStdString(changed->launcher));
        worker_->setText(QString::fromStdString(changed->worker));
        send_->setChecked(changed->sendWorker);
    }
    problem_->setProperty("problem", true);
    QPushButton* fromFile = styledButton("From a file…", "link");
    QPushButton* slurm = styledButton("Whole Slurm nodes", "link");
    setLayout(
        columnOf({sectionOf("Names", "As you would give them to ssh, with spaces or commas between them, or "
                                     "the lines of a host file. Your own keys and "
                                     "SSH configuration are used; clgauge never asks for a password."),
                  names_,
                  rowOf({{}, fromFile}),
                  sectionOf("Launcher (optional)", "A command to use in place of ssh, with {host} where the "
                                                   "name goes. Some need no name: docker run -i IMAGE."),
                  launcher_,
                  rowOf({{}, slurm}),
                  sectionOf("Worker (optional)",
                            "Where clgauge-worker is on those machines. They need only that one file."),
                  worker_,
                  send_,
                  {},
                  outcome_,
                  problem_,
                  rowOf({{}, cancelButton(this), add_})},
                 8, {18, 10, 18, 16}));
    resize(QSize(600, 500).boundedTo(screen()->availableSize() * 0.9));
    names_->setFocus();

    connect(fromFile, &QPushButton::clicked, this, &MachineDialog::askForNames);
    connect(slurm, &QPushButton::clicked, this, [this] { launcher_->setText(toQt(wholeNodeLauncher)); });
    connect(names_, &QPlainTextEdit::textChanged, this, &MachineDialog::validate);
    for (const QLineEdit* edit : {launcher_, worker_})
        connect(edit, &QLineEdit::textChanged, this, &MachineDialog::validate);
    connect(send_, &QCheckBox::toggled, this, &MachineDialog::validate);
    validate();
}

std::string MachineDialog::firstLabel() const {
    return labelsOf(result_).at(placeIn(result_, typed().front()));
}

std::vector<Machine> MachineDialog::typed() const {
    std::vector<std::string> names = hostNamesIn(names_->toPlainText().toStdString());
    if (names.empty() && !launcher_->text().trimmed().isEmpty())
        names.emplace_back();
    return mapped(names, [this](const std::string& name) {
        return checkedMachine({name, launcher_->text().toStdString(),
                               send_->isChecked() ? "" : worker_->text().toStdString(), send_->isChecked()});
    });
}

void MachineDialog::askForNames() {
    askWhatToOpen(this, "Open a file of names", "All files (*)", [this](const QString& path) {
        attempt(this, "Cannot open", [&] {
            QStringList names;
            for (const std::string& name : readHostFile(toPath(path)))
                names << QString::fromStdString(name);
            names_->appendPlainText(names.join('\n'));
        });
    });
}

void MachineDialog::validate() {
    worker_->setEnabled(!send_->isChecked());
    std::size_t count = 0;
    const QString problem = problemOf([&] {
        const std::vector<Machine> added = typed();
        result_ = withMachines(known_, added);
        count = added.size();
    });
    showText(problem_, problem);
    outcome_->setText(toQt(formatCount(count, "machine")) +
                      (launcher_->text().trimmed().isEmpty() ? ", through ssh" : ", through that launcher"));
    outcome_->setVisible(count > 0);
    add_->setEnabled(count > 0);
}

} // namespace clgauge::gui
