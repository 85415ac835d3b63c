#pragma once

#include "gui/kernel/kernel_draft.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace clgauge::gui {

/// Names the draft's file, opens and saves, and says when the file and the draft have parted.
class SourceBar final : public QWidget {
public:
    using Then = std::function<void()>;

    explicit SourceBar(KernelDraft& draft);

    /// These two ask first where they would lose anything. `open` takes a source or a set-up.
    void open(const QString& path);
    void replaceDraft(const KernelSetup& setup, const Then& then = {});

    /// Asks where, if the source has no file.
    void saveSource(const Then& then = {});

private:
    void display();
    QWidget* makeExamples();
    void saveSourceAs(const Then& then);
    void writeSource(const QString& path, const Then& then);
    void saveSetup(const Then& then);
    void saveWhatIsUnsaved(const Then& then);
    QString baseName() const;

    KernelDraft& draft_;
    QLabel* name_;
    QLabel* conflict_;
    QWidget* conflictCard_;
    QWidget* examples_;
};

} // namespace clgauge::gui
