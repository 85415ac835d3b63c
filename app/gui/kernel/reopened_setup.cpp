#include "gui/kernel/reopened_setup.h"

#include "kernel/files/examples.h"
#include "kernel/setup/setup_paths.h"
#include "text/strings.h"

#include <QSettings>

#include <algorithm>

namespace clgauge::gui {
namespace {

// The latest first. The first of an entry's paths is that of its source.
constexpr const char* knownFoldersKey = "kernel/folders";
constexpr qsizetype mostKnownFolders = 100;

QStringList pathsIn(const KernelSetup& setup) {
    QStringList paths;
    withPaths(setup, [&](const std::string& path) {
        paths << QString::fromStdString(path);
        return path;
    });
    return paths;
}

} // namespace

void rememberFolders(const KernelSetup& measured) {
    const QString name = QString::fromStdString(sourceNameOf(measured) + ':' + measured.kernel);
    QSettings settings;
    QVariantList known = settings.value(knownFoldersKey).toList();
    const QVariantMap entry{
        {"name", name},
        {"paths", pathsIn(measured)},
        {"includes", pathsIn({.options = measured.options, .includeFolders = measured.includeFolders})}};
    known.removeIf([&](const QVariant& each) {
        return each.toMap().value("name") == name &&
               each.toMap().value("paths").toStringList() == entry.value("paths").toStringList();
    });
    known.prepend(entry);
    settings.setValue(knownFoldersKey, known.mid(0, mostKnownFolders));
}

bool canBeReopened(const Plan& plan) {
    return plan.kernel && !plan.kernel->setup.source.empty();
}

KernelSetup reopenedSetup(const Plan& plan) {
    // Also of a file that somebody has edited: a run must not choose what is read on this machine.
    KernelSetup setup = withoutFolders(plan.kernel.value().setup);
    setup.queues = plan.queues;
    setup.localSizes = plan.localSizes;
    if (isExample(setup))
        return setup;

    const QString name = QString::fromStdString(sourceNameOf(setup) + ':' + setup.kernel);
    QVariantList known = QSettings().value(knownFoldersKey).toList();
    known.removeIf([&](const QVariant& each) { return each.toMap().value("name") != name; });
    const QVariantMap latest = known.value(0).toMap();
    const QStringList paths = latest.value("paths").toStringList();
    const bool oneFile = !known.isEmpty() && std::ranges::all_of(known, [&](const QVariant& each) {
        return each.toMap().value("paths").toStringList().value(0) == paths.value(0);
    });
    setup = withPaths(std::move(setup), [&](const std::string& file) {
        const auto found = std::ranges::find_if(
            paths, [&](const QString& path) { return fileNameIn(path.toStdString()) == file; });
        return found == paths.end() ? file : found->toStdString();
    });
    for (const QString& folder : latest.value("includes").toStringList())
        setup.includeFolders.push_back(folder.toStdString());
    if (!oneFile)
        setup.file.clear();
    return setup;
}

} // namespace clgauge::gui
