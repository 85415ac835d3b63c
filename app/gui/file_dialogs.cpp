#include "gui/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

namespace clgauge::gui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter) {
    // From a Start menu or the Dock, the working folder is one that the user cannot write to.
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder", documents).toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, dialog, [](const QStringList& paths) {
        QSettings().setValue("folder", QFileInfo(paths.value(0)).absolutePath());
    });
    return dialog;
}

} // namespace

std::filesystem::path toPath(const QString& path) {
    return QFileInfo(path).filesystemFilePath();
}

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter,
                   std::function<void(const QString&)> open) {
    QFileDialog* dialog = fileDialog(parent, title, filter);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(open), Qt::QueuedConnection);
    dialog->open();
}

void askForFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                       std::function<void(const QStringList&)> open) {
    QFileDialog* dialog = fileDialog(parent, title, filter);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(open), Qt::QueuedConnection);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& name, const QString& kind, const QString& ending,
                    std::function<void(const QString&)> save) {
    QFileDialog* dialog = fileDialog(parent, "Save " + kind, QString("%1 (*%2)").arg(kind, ending));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(ending.mid(1));
    dialog->selectFile(name + ending);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(save), Qt::QueuedConnection);
    dialog->open();
}

} // namespace clgauge::gui
