#include "gui/history/rename_dialog.h"

#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"

#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace clgauge::gui {

void askToReword(QWidget* parent, const RunRecord& record,
                 const std::function<void(const RunWording&)>& save) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Name and note");
    QLineEdit* name = editOf("Name", toQt(record.summary.subject));
    name->setText(QString::fromStdString(record.summary.name));
    name->selectAll();
    QPlainTextEdit* note = textBoxOf("Note", "such as: after the driver update, with the case open", 6);
    note->setPlainText(QString::fromStdString(record.summary.note));
    dialog->setLayout(
        columnOf({sectionOf("Name", "For the list of runs, comparisons and reports."),
                  name,
                  sectionOf("Note", "It goes into every export of this run."),
                  note,
                  {},
                  rowOf({{}, cancelButton(dialog), acceptButton(dialog, "Save")}, 8, {0, 6, 0, 0})},
                 8, {18, 10, 18, 16}));
    dialog->resize(480, dialog->sizeHint().height());

    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=, oldName = name->text(), oldNote = note->toPlainText()] {
                         RunWording wording;
                         if (name->text() != oldName)
                             wording.name = name->text().trimmed().toStdString();
                         if (note->toPlainText() != oldNote)
                             wording.note = note->toPlainText().trimmed().toStdString();
                         if (wording.name || wording.note)
                             save(wording);
                     });
    dialog->open();
}

} // namespace clgauge::gui
