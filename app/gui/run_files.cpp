#include "gui/run_files.h"

#include "gui/style/plain_text.h"
#include "store/run_file.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include <algorithm>

namespace clgauge::gui {
namespace {

bool isRunFile(const QString& path) {
    const auto formats = exportFormats();
    return path.endsWith(toQt(runFileFormat().ending), Qt::CaseInsensitive) &&
           std::count_if(formats.begin(), formats.end(), [&](const ExportFormat& format) {
               return path.endsWith(toQt(format.ending), Qt::CaseInsensitive);
           }) == 1;
}

} // namespace

const ExportFormat& runFileFormat() {
    const auto formats = exportFormats();
    return *std::find_if(formats.begin(), formats.end(),
                         [](const ExportFormat& format) { return format.ending == ".json"; });
}

RunFiles::RunFiles(Workspace& workspace, QWidget* window) : workspace_(workspace), window_(window) {
    // One at a time, so that files appear in the order in which they were named.
    disk_.setMaxThreadCount(1);
}

void RunFiles::askToOpen() {
    askForFilesToOpen(window_, "Open runs", "Run files (*.json);;All files (*)",
                      [this](const QStringList& paths) { open(paths); });
}

void RunFiles::open(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    emit statusChanged("Opening " + QFileInfo(paths.front()).fileName() + "…", true);
    disk_.start([this, paths] {
        QStringList problems;
        for (const QString& path : paths) {
            try {
                const auto run = std::make_shared<const Run>(readRun(toPath(path)));
                QMetaObject::invokeMethod(this, [this, run, path] {
                    workspace_.addOpened(run, QFileInfo(path).absoluteFilePath());
                });
            } catch (const std::exception& error) {
                problems << error.what();
            }
        }
        QMetaObject::invokeMethod(this, [this, problems] {
            emit statusChanged({}, false);
            if (!problems.isEmpty())
                showError(window_, "Cannot open", problems.join("\n\n"));
        });
    });
}

void RunFiles::askToExport(int id, const ExportFormat& format, Then then) {
    const RunRecord* record = workspace_.findRecord(id);
    QString name = "clgauge-devices";
    if (record != nullptr && record->source == RunRecord::Source::File)
        name = QFileInfo(record->path).completeBaseName();
    else if (record != nullptr)
        name = "clgauge-" + record->started.toString("yyyy-MM-dd-hhmmss");
    askWhereToSave(window_, name, toQt(format.title), toQt(format.ending),
                   [this, id, then = std::move(then)](const QString& path) { write(id, path, then); });
}

void RunFiles::write(int id, const QString& path, Then then) {
    const RunRecord* record = workspace_.findRecord(id);
    emit statusChanged("Saving " + QFileInfo(path).fileName() + "…", true);
    disk_.start([this, id, path, then = std::move(then),
                 run = record != nullptr ? record->run : workspace_.machine()] {
        QString problem;
        try {
            exportRun(*run, toPath(path));
        } catch (const std::exception& error) {
            problem = error.what();
        }
        QMetaObject::invokeMethod(this, [=, this] {
            emit statusChanged(problem.isEmpty() ? "Saved " + QFileInfo(path).fileName() : QString(), false);
            if (!problem.isEmpty()) {
                showError(window_, "Cannot save", problem);
                return;
            }
            if (isRunFile(path))
                workspace_.markSaved(id, run, path);

            if (then)
                then();
        });
    });
}

void RunFiles::offerToSave(std::vector<int> ids, Then then) {
    std::erase_if(ids, [this](int id) {
        const RunRecord* record = workspace_.findRecord(id);
        return record == nullptr || !record->unsaved();
    });
    if (ids.empty()) {
        then();
        return;
    }
    QMessageBox* box = messageBox(
        window_, "Save before closing?",
        ids.size() == 1
            ? QString("A run has not been saved as a run file, so it could not be opened again.")
            : QString("%1 runs have not been saved as run files, so they could not be opened again.")
                  .arg(ids.size()));
    QPushButton* save = box->addButton(QMessageBox::Save);
    QPushButton* discard = box->addButton(QMessageBox::Discard);
    box->addButton(QMessageBox::Cancel);
    box->setDefaultButton(save);
    connect(
        save, &QPushButton::clicked, this, [=, this] { saveEach(ids, then); }, Qt::QueuedConnection);
    connect(discard, &QPushButton::clicked, this, then, Qt::QueuedConnection);
    box->open();
}

void RunFiles::saveEach(std::vector<int> ids, Then then) {
    const int id = ids.front();
    ids.erase(ids.begin());
    askToExport(id, runFileFormat(), [this, ids, then = std::move(then)] {
        if (ids.empty())
            then();
        else
            saveEach(ids, then);
    });
}

} // namespace clgauge::gui
