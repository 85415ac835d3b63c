#pragma once

#include "gui/file_dialogs.h"
#include "gui/workspace.h"
#include "report/export.h"

#include <QObject>
#include <QThreadPool>

#include <filesystem>
#include <functional>
#include <vector>

namespace clgauge::gui {

/// Opens and exports runs, off the window's thread. No method waits for the user or the disk.
class RunFiles final : public QObject {
    Q_OBJECT
public:
    using Then = std::function<void()>;

    RunFiles(Workspace& workspace, QWidget* window);

    void askToOpen();
    void open(const QStringList& paths);

    /// Exports that run, or this machine's listing if there is no such run.
    void askToExport(int id, const ExportFormat& format, Then then = {});

    /// Calls `then` once each of these runs is in a run file or the user has let it go; otherwise never.
    void offerToSave(std::vector<int> ids, Then then);

signals:
    /// "Opening run.json…" while `busy`, and then what came of it, or nothing.
    void statusChanged(const QString& status, bool busy);

private:
    void write(int id, const QString& path, Then then);
    void saveEach(std::vector<int> ids, Then then);

    Workspace& workspace_;
    QWidget* window_;
    QThreadPool disk_;
};

/// The one format that can be opened again.
const ExportFormat& runFileFormat();

} // namespace clgauge::gui
