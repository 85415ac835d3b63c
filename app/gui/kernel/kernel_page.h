#pragma once

#include "gui/kernel/kernel_builder.h"
#include "gui/kernel/kernel_draft.h"
#include "gui/kernel/message_list.h"

#include <QWidget>

#include <optional>

class QComboBox;

namespace clgauge::gui {

class ArgumentFields;
class KernelForm;
class SourceBar;
class SourceEditor;

/// Edits, builds, checks and measures a kernel of the user's own on the checked devices.
class KernelPage final : public QWidget {
public:
    explicit KernelPage(Workspace& workspace);
    ~KernelPage() override;

    /// A source, a set-up or "example:NAME".
    void open(const QString& path);

private:
    QWidget* makeSettings();
    QLayout* makeFooter();
    void followEdits();

    void showDraft();
    void followDraft();
    void display();
    void displayKernel();
    void displayFooter();

    /// The draft's, naming the kernel that is in view.
    KernelSetup shownSetup() const;
    /// Throws InputError.
    Plan plan() const;
    void simulate();

    Workspace& workspace_;
    KernelDraft draft_;
    KernelBuilder builder_;
    QString formProblem_;
    std::optional<SourceMessages> simulation_; ///< Shown instead of the build's, until anything changes.
    bool fillingEditor_ = false;

    SourceBar* bar_;
    SourceEditor* editor_;
    MessageList* messages_;
    KernelForm* form_;
    QComboBox* kernels_;
    ArgumentFields* arguments_;
    QWidget* cardsHolder_;
    QWidget* cards_ = nullptr;
    QLabel* status_;
    QPushButton* build_;
    QPushButton* copy_;
    QPushButton* oclgrind_;
    QPushButton* measure_;
};

} // namespace clgauge::gui
