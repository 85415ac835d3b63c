#include "gui/widgets/file_dialogs.h"

#include "gui/style/plain_text.h"
#include "text/lists.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QSettings>
#include <QStandardPaths>

namespace clgauge::gui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter) {
    auto* dialog = new QFileDialog(parent, title, usualFolder(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, dialog, [](const QStringList& paths) {
        QSettings().setValue("folder", QFileInfo(paths.value(0)).absolutePath());
    });
    return dialog;
}

QFileDialog* saveDialog(QWidget* parent, const QString& name, const QString& kind, const QString& ending) {
    QFileDialog* dialog = fileDialog(parent, "Save " + kind, QString("%1 (*%2)").arg(kind, ending));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(ending.mid(1));
    dialog->selectFile(name + ending);
    return dialog;
}

} // namespace

const ExportFormat& runFileFormat() {
    const auto formats = exportFormats();
    return *firstWhere(formats, [](const ExportFormat& format) { return format.ending == ".json"; });
}

QString usualFolder() {
    // From a Start menu or the Dock, the working folder is one that the user cannot write to.
    for (const QString& folder : {QSettings().value("folder").toString(),
                                  QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)}) {
        if (QFileInfo(folder).isDir())
            return folder;
    }
    return QDir::homePath();
}

std::filesystem::path toPath(const QString& path) {
    return QFileInfo(path).filesystemFilePath();
}

QString fileNameFor(const QString& title) {
    constexpr int longest = 60;
    QString name = title.left(longest);
    for (QChar& character : name)
        character = character.isLetterOrNumber() ? character : QChar(' ');
    return name.simplified().replace(' ', '-');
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
    QFileDialog* dialog = saveDialog(parent, name, kind, ending);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(save), Qt::QueuedConnection);
    dialog->open();
}

void askWhereToExport(QWidget* parent, const QString& name, const ExportFormat& format, bool offerSource,
                      std::function<void(const QString&, Disclosure)> save) {
    QFileDialog* dialog = saveDialog(parent, name, toQt(format.title), toQt(format.ending));
    QCheckBox* box = nullptr;
    if (offerSource) {
        // The system's own dialog has no place for a widget.
        dialog->setOption(QFileDialog::DontUseNativeDialog);
        dialog->selectFile(name + toQt(format.ending));
        box = new QCheckBox("Include the kernel's source");
        box->setToolTip("With the compiler's remarks, which quote it. The history keeps it either way.");
        auto* grid = qobject_cast<QGridLayout*>(dialog->layout());
        grid->addWidget(box, grid->rowCount(), 1, 1, -1);
    }
    // The dialog and its box are gone by the time that `save` is called.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [parent, box, save = std::move(save)](const QString& path) {
                         const Disclosure disclosure{.source = box != nullptr && box->isChecked()};
                         QMetaObject::invokeMethod(
                             parent, [=] { save(path, disclosure); }, Qt::QueuedConnection);
                     });
    dialog->open();
}

} // namespace clgauge::gui
