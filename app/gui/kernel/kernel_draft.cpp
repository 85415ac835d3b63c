#include "gui/kernel/kernel_draft.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "kernel/files/examples.h"
#include "kernel/files/headers.h"
#include "kernel/files/setup_files.h"
#include "kernel/setup/setup_paths.h"
#include "system/files/atomic_file.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QFileInfo>
#include <QSettings>
#include <QStringConverter>

#include <utility>

namespace clgauge::gui {
namespace {

constexpr const char* draftKey = "kernel/draft";
constexpr const char* draftStoredKey = "kernel/stored";
constexpr const char* draftKeptKey = "kernel/kept";

KernelSetup settingsIn(KernelSetup setup) {
    setup.file.clear();
    setup.source.clear();
    setup.kernel.clear();
    return setup;
}

/// The text with the line ends and the byte order mark, and so the encoding, of the file that it is to
/// replace.
QByteArray inTheMannerOf(const QString& path, const std::string& text) {
    QFile file(path);
    const QByteArray old = file.open(QIODevice::ReadOnly) ? file.read(4096) : QByteArray();
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(old);
    QByteArray bytes = QByteArray::fromStdString(text);
    if (QString(QStringDecoder(marked.value_or(QStringConverter::Utf8)).decode(old)).contains("\r\n"))
        bytes.replace("\n", "\r\n");
    if (!marked)
        return bytes;
    return QStringEncoder(*marked, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(bytes));
}

} // namespace

KernelDraft::KernelDraft() {
    // An editor saves in several steps, and the user types in many.
    pause_.setSingleShot(true);
    pause_.setInterval(200);
    connect(&pause_, &QTimer::timeout, this, &KernelDraft::settle);
    const auto touched = [this] {
        touchedOnDisk_ = true;
        if (!pause_.isActive())
            pause_.start();
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, touched);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, touched);
    restore();
}

KernelDraft::~KernelDraft() {
    remember();
}

bool KernelDraft::onDisk() const {
    return !setup_.file.empty() && !isExample(setup_);
}

bool KernelDraft::settingsUnsaved() const {
    return settingsIn(setup_) != settingsIn(kept_);
}

void KernelDraft::edit(KernelSetup setup) {
    if (setup == setup_)
        return;
    setup_ = std::move(setup);
    pause_.start();
    emit changed();
}

void KernelDraft::replace(KernelSetup setup) {
    // The draft may be taken up again from another working folder.
    setup_ = isExample(setup) ? std::move(setup) : withPaths(std::move(setup), [](const std::string& path) {
        return QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
    });
    kept_ = setup_;
    stored_ = setup_.source;
    if (onDisk()) {
        try {
            stored_ = readKernelSource(pathFromUtf8(setup_.file));
        } catch (const InputError&) {
            // A set-up can carry its source without the file.
        }
    }
    conflict_.clear();
    settle();
    emit replaced();
}

void KernelDraft::saveSource(const QString& path) {
    const std::string file = QFileInfo(path).absoluteFilePath().toStdString();
    // The editor shows such bytes as U+FFFD, and that is what would be written.
    if (file == setup_.file && QString::fromStdString(stored_).toStdString() != stored_)
        throw InputError("\"" + file +
                         "\" is not UTF-8, so saving over it would damage its other characters. Save the "
                         "source under another name.");
    // The watcher may not have reported a change on disk yet.
    if (file == setup_.file && conflict_.isEmpty() && QFileInfo::exists(path)) {
        readFile(false);
        if (!conflict_.isEmpty())
            throw InputError(conflict_.toStdString() + " Reload it, or save again to replace it.");
    }
    checkReplaceable(toPath(path), DocumentKind::NotJson);
    writeAtomically(toPath(path), inTheMannerOf(path, setup_.source).toStdString());
    setup_.file = file;
    stored_ = setup_.source;
    conflict_.clear();
    settle();
    emit changed();
}

void KernelDraft::saveSetup(const QString& path) {
    saveKernelSetup(setup_, toPath(path));
    kept_ = setup_;
    remember();
}

void KernelDraft::readFile(bool overEdits) {
    if (!onDisk())
        return;
    conflict_.clear();
    try {
        const std::string text = readKernelSource(pathFromUtf8(setup_.file));
        if (overEdits || !edited() || text == setup_.source)
            setup_.source = stored_ = text;
        else if (text != stored_)
            conflict_ = toQt(sourceNameOf(setup_)) + " has changed on disk, and you have edited it here.";
    } catch (const InputError& error) {
        conflict_ = toQt(error.what());
    }
    emit changed();
}

void KernelDraft::settle() {
    const bool touched = std::exchange(touchedOnDisk_, false);
    if (touched)
        readFile(false);
    else
        remember();

    std::vector<std::filesystem::path> files;
    std::vector<std::string> texts;
    try {
        const KernelHeaders found(setup_);
        files = mapped(found.headers(), &KernelHeaders::Header::path);
        texts = mapped(found.headers(), &KernelHeaders::Header::text);
    } catch (const InputError&) {
        // The build says what is wrong.
    }
    if (std::exchange(headerTexts_, texts) != texts && touched)
        emit headersChanged();

    // Folders too: many editors save by replacing the file, which ends a watch on it.
    if (onDisk())
        files.push_back(pathFromUtf8(setup_.file));
    QStringList paths;
    for (const std::filesystem::path& file : files)
        paths << QFileInfo(file).absoluteFilePath() << QFileInfo(file).absolutePath();
    paths.removeDuplicates();
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        if (!paths.removeOne(watched))
            watcher_.removePath(watched);
    }
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!paths.isEmpty())
        watcher_.addPaths(paths);
}

void KernelDraft::restore() {
    const QSettings settings;
    if (!settings.contains(draftKey))
        return;
    try {
        setup_ = kernelSetupFromJson(settings.value(draftKey).toByteArray().toStdString());
        if (settings.contains(draftKeptKey))
            kept_ = kernelSetupFromJson(settings.value(draftKeptKey).toByteArray().toStdString());
    } catch (const InputError& error) {
        conflict_ = "The last set-up could not be taken up again: " + toQt(error.what()) + ".";
        return;
    }
    stored_ = settings.contains(draftStoredKey) ? settings.value(draftStoredKey).toByteArray().toStdString()
                                                : setup_.source;
    touchedOnDisk_ = true;
    settle();
}

void KernelDraft::remember() const {
    if (setup_ == KernelSetup{} && !conflict_.isEmpty())
        return;
    QSettings settings;
    settings.setValue(draftKey, QByteArray::fromStdString(toJson(setup_)));
    settings.setValue(draftKeptKey, QByteArray::fromStdString(toJson(kept_)));
    if (edited())
        settings.setValue(draftStoredKey, QByteArray::fromStdString(stored_));
    else
        settings.remove(draftStoredKey);
}

} // namespace clgauge::gui
