#pragma once

#include "gui/kernel/kernel_draft.h"

#include <QWidget>

class QLabel;

namespace clgauge::gui {

/// Names the draft's file, opens and saves, and says when the file and the draft have parted.
class SourceBar final : public QWidget {
public:
    explicit SourceBar(KernelDraft& draft);

    /// A source or a set-up. Asks first where that would lose edits.
    void open(const QString& path);

private:
    void display();
    void replaceDraft(const KernelSetup& setup);
    void saveSource(bool underNewName);
    void saveSetup();
    QString baseName() const;

    KernelDraft& draft_;
    QLabel* name_;
    QLabel* conflict_;
    QWidget* conflictCard_;
};

} // namespace clgauge::gui
