#include "gui/shell/run_files.h"

#include "gui/pdf/pdf_report.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/saved_event.h"
#include "gui/workspace/recording_library.h"
#include "kernel/files/setup_files.h"
#include "model/json/run_json.h"
#include "report/recording_export.h"
#include "report/sections/recording_report.h"
#include "store/recording_file.h"
#include "store/reference_runs.h"
#include "system/files/atomic_file.h"
#include "system/files/replacing.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace clgauge::gui {
namespace {

/// A set-up can be saved under any name that ends in .json.
bool isKernelSetup(const QString& path) {
    try {
        if (path.endsWith(".json", Qt::CaseInsensitive))
            return !readKernelSetup(path.toStdString()).source.empty();
    } catch (const InputError&) {
        // What is wrong with it as a run is the likelier cause.
    }
    return false;
}

/// As the history would. An export leaves out logs, paths and a kernel's source.
void saveWhole(const Run& run, const QString& path) {
    if (!path.endsWith(toQt(runFileFormat().ending), Qt::CaseInsensitive))
        throw InputError("Only a run file holds the whole run. Use the ending .json.");
    checkReplaceable(toPath(path), DocumentKind::Run);
    writeAtomically(toPath(path), toJson(run));
}

bool isPdf(const QString& path) {
    return path.endsWith(toQt(pdfFormat.ending), Qt::CaseInsensitive);
}

QString exportName(const RunRecord& record) {
    if (record.source == RunRecord::Source::File)
        return QFileInfo(record.path).completeBaseName();
    if (record.summary.name.empty())
        return "clgauge-" + record.started.toString("yyyy-MM-dd-hhmmss");
    return "clgauge-" + fileNameFor(record.title());
}

bool holdsMoreThanExport(const Run& run, Disclosure disclosure) {
    Run exported = shareable(run, disclosure);
    // Those are worked out anew, so none is lost.
    for (std::size_t index = 0; index < run.devices.size(); ++index)
        exported.devices[index].peaks = run.devices[index].peaks;
    return exported != run;
}

} // namespace

RunFiles::RunFiles(Workspace& workspace, QWidget* window) : workspace_(workspace), window_(window) {
    // One at a time, so that files appear in the order in which they were named.
    disk_.setMaxThreadCount(1);
}

void RunFiles::open(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    emit statusChanged("Opening " + QFileInfo(paths.front()).fileName() + "…", true);
    disk_.start([this, paths] {
        std::vector<Reading> readings(static_cast<std::size_t>(paths.size()));
        QThreadPool readers;
        for (std::size_t index = 0; index < readings.size(); ++index) {
            readers.start([this, &reading = readings[index], path = paths.at(static_cast<qsizetype>(index))] {
                reading.problem = problemOf([&] { reading.add = read(path); });
            });
        }
        readers.waitForDone();
        QMetaObject::invokeMethod(this, [this, readings] { addAll(readings); });
    });
}

void RunFiles::addAll(const std::vector<Reading>& readings) {
    QStringList problems;
    adding_ = true;
    for (const Reading& reading : readings) {
        if (reading.add)
            reading.add();
        else
            problems << reading.problem;
    }
    adding_ = false;
    emit added();
    emit statusChanged({}, false);
    if (!problems.isEmpty())
        showError(window_, "Cannot open", problems.join("\n\n"));
}

RunFiles::Then RunFiles::read(const QString& path) {
    const std::string word = path.toStdString();
    const auto toKernelPage = [this, path] { emit kernelNamed(path); };
    if (path.endsWith(".cl", Qt::CaseInsensitive) || path.endsWith(".ocl", Qt::CaseInsensitive) ||
        path.endsWith(toQt(kernelSetupEnding), Qt::CaseInsensitive) || path.startsWith("example:"))
        return toKernelPage;
    OpenedRuns opened;
    try {
        opened = openedRuns(openSaved(word), {});
    } catch (const InputError&) {
        if (holdsRecording(toPath(path))) {
            const RecordingEntry entry{.name = QFileInfo(path).fileName(),
                                       .path = QFileInfo(path).absoluteFilePath(),
                                       .recording =
                                           std::make_shared<const Recording>(readRecording(toPath(path)))};
            return [this, entry] { workspace_.recordings().add(entry); };
        }
        if (isKernelSetup(path))
            return toKernelPage;
        throw;
    }
    const QString file = QFileInfo(path).absoluteFilePath();
    if (opened.compared)
        return [this, opened, file] {
            emit comparisonOpened(opened, workspace_.library().addCompared(opened.sources, file));
        };
    if (!namesReference(word))
        return [this, run = opened.sources.front().run, file] { workspace_.library().addOpened(run, file); };
    return [this, key = lowerCase(word)] {
        for (const RunRecord& record : workspace_.records()) {
            if (record.source == RunRecord::Source::Reference && record.key == key) {
                emit referenceNamed(record.id);
                return;
            }
        }
    };
}

void RunFiles::askToExport(int id, const ExportFormat& format) {
    const RunRecord* record = workspace_.findRecord(id);
    // A run that is not in memory may have one too.
    const bool offerSource =
        record != nullptr && (!record->run || holdsSource(*record->run)) && format.showsSource;
    const auto save = [this, id](const QString& path, Disclosure disclosure) {
        const auto loaded = [=, this, done = tellingOf(path)](const SharedRun& run, const QString& problem) {
            if (run)
                write(id, run, path, disclosure, done);
            else
                done(problem);
        };
        if (id == 0)
            loaded(workspace_.library().claims().recalledIn(*workspace_.machine()), {});
        else
            workspace_.library().load(id, this, loaded);
    };
    askWhereToExport(window_, record != nullptr ? exportName(*record) : "clgauge-devices", format,
                     offerSource, save);
}

void RunFiles::askToExport(const std::shared_ptr<const Comparison>& comparison, Shown shown,
                           const ExportFormat& format) {
    const bool offerSource =
        format.showsSource &&
        std::any_of(comparison->columns.begin(), comparison->columns.end(),
                    [](const ComparisonColumn& column) { return holdsSource(*column.run); });
    askWhereToExport(window_, "clgauge-comparison", format, offerSource,
                     [=, this](const QString& path, Disclosure disclosure) {
                         const Done done = tellingOf(path);
                         if (isPdf(path))
                             savePdf(*comparison, shown, path, this, done, disclosure);
                         else
                             onDisk([=] { exportComparison(*comparison, toPath(path), shown, disclosure); },
                                    done);
                     });
}

void RunFiles::askToExport(const RecordingEntry& entry, const ExportFormat& format) {
    const QString name = "clgauge-" + fileNameFor(toQt(entry.recording->program.name)) +
                         entry.started.toLocalTime().toString("-yyyy-MM-dd-hhmmss");
    askWhereToSave(
        window_, name, &format == &runFileFormat() ? "Recording" : toQt(format.title), toQt(format.ending),
        [this, id = entry.id, recording = entry.recording](const QString& path) {
            const Done done = [this, id, path, tell = tellingOf(path)](const QString& problem) {
                tell(problem);
                if (problem.isEmpty() && path.endsWith(".json") && !path.endsWith(".trace.json"))
                    workspace_.recordings().markSaved(id, path);
            };
            if (isPdf(path))
                savePages([shared = shareable(
                               *recording)] { return doc::recordingReport(shared, doc::Medium::Paper); },
                          path, this, done);
            else
                onDisk([=] { exportRecording(*recording, toPath(path)); }, done);
        });
}

void RunFiles::askToExport(const std::shared_ptr<const RecordingComparison>& comparison,
                           const ExportFormat& format) {
    askWhereToSave(window_, "clgauge-comparison", toQt(format.title), toQt(format.ending),
                   [this, comparison](const QString& path) {
                       if (isPdf(path))
                           savePages(
                               [comparison] { return doc::recordingReport(*comparison, doc::Medium::Paper); },
                               path, this, tellingOf(path));
                       else
                           onDisk([=] { exportRecordings(*comparison, toPath(path)); }, tellingOf(path));
                   });
}

void RunFiles::write(int id, const SharedRun& run, const QString& path, Disclosure disclosure,
                     const Done& done) {
    const RunRecord* record = workspace_.findRecord(id);
    // An export holds less than the history does, and than a file that has the source.
    if (record != nullptr && !record->path.isEmpty() && sameFile(toPath(record->path), toPath(path)) &&
        holdsMoreThanExport(*run, disclosure)) {
        done(QString("\"%1\" is the run's own file, and holds more than an export. Choose another name.")
                 .arg(path));
        return;
    }
    if (isPdf(path))
        savePdf(run, path, this, done, disclosure);
    else
        onDisk([=] { exportRun(*run, toPath(path), disclosure); }, done);
}

void RunFiles::onDisk(std::function<void()> work, Done done) {
    disk_.start([this, work = std::move(work), done = std::move(done)] {
        QMetaObject::invokeMethod(this, [done, problem = problemOf(work)] { done(problem); });
    });
}

RunFiles::Done RunFiles::tellingOf(const QString& path) {
    emit statusChanged("Saving " + QFileInfo(path).fileName() + "…", true);
    return [this, path](const QString& problem) {
        emit statusChanged({}, false);
        if (problem.isEmpty())
            announceSaved(window_, path);
        else
            showError(window_, "Cannot save", problem);
    };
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
        QString("The history could not take %1, which will be lost without a run file elsewhere.\n\n%2")
            .arg(toQt(formatCount(ids.size(), "run")), workspace_.findRecord(ids.front())->problem));
    QPushButton* save = box->addButton(QMessageBox::Save);
    QPushButton* discard = box->addButton(QMessageBox::Discard);
    box->addButton(QMessageBox::Cancel);
    box->setDefaultButton(save);
    connect(
        save, &QPushButton::clicked, this, [=, this] { saveEach(ids, then); }, Qt::QueuedConnection);
    connect(discard, &QPushButton::clicked, this, then, Qt::QueuedConnection);
    box->open();
}

void RunFiles::saveEach(std::vector<int> ids, const Then& then) {
    if (ids.empty()) {
        then();
        return;
    }
    const RunRecord& record = *workspace_.findRecord(ids.front());
    ids.erase(ids.begin());
    askWhereToSave(window_, exportName(record), toQt(runFileFormat().title), toQt(runFileFormat().ending),
                   [=, this, id = record.id, run = record.run](const QString& path) {
                       onDisk([=] { saveWhole(*run, path); },
                              [=, this, tell = tellingOf(path)](const QString& problem) {
                                  tell(problem);
                                  if (!problem.isEmpty())
                                      return;
                                  workspace_.library().markSaved(id, path);
                                  saveEach(ids, then);
                              });
                   });
}

} // namespace clgauge::gui
