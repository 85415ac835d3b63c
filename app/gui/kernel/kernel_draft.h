#pragma once

#include "model/kernel_setup.h"

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

namespace clgauge::gui {

/// The set-up that is being edited, kept in step with its files. It has no widgets. It outlasts the window
/// in the settings, so source that was never saved is not lost.
class KernelDraft final : public QObject {
    Q_OBJECT
public:
    KernelDraft();
    ~KernelDraft() override;

    const KernelSetup& setup() const { return setup_; }
    /// Whether the source belongs to a file, rather than being pasted or an example.
    bool onDisk() const;
    /// Whether the source differs from what was last read or saved.
    bool edited() const { return setup_.source != stored_; }
    /// Whether replacing the draft would lose source, or anything else that the user has set.
    bool sourceUnsaved() const { return edited() && !setup_.source.empty() && setup_.source != kept_.source; }
    bool settingsUnsaved() const;
    /// Why the draft does not follow its file at present, as a sentence; else empty.
    const QString& conflict() const { return conflict_; }

    /// The user's changes. The file stays the same.
    void edit(KernelSetup setup);
    /// Takes the place of everything.
    void replace(KernelSetup setup);
    /// Drops the edits for what the file holds.
    void reload() { readFile(true); }

    /// These throw InputError.
    void saveSource(const QString& path);
    void saveSetup(const QString& path);

signals:
    /// replace() was called, so every field is new.
    void replaced();
    /// Anything else, also a header on disk.
    void changed();
    void headersChanged();

private:
    void readFile(bool overEdits);
    void settle();
    void restore();
    void remember() const;

    KernelSetup setup_;
    std::string stored_;
    KernelSetup kept_; ///< As it was opened, or last saved as a set-up.
    QString conflict_;
    std::vector<std::string> headerTexts_; ///< As last seen.
    bool touchedOnDisk_ = false;
    QFileSystemWatcher watcher_;
    QTimer pause_;
};

} // namespace clgauge::gui
