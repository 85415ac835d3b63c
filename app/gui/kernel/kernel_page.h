#pragma once

#include "gui/kernel/kernel_builder.h"
#include "gui/kernel/kernel_draft.h"
#include "gui/kernel/kernel_runs.h"
#include "gui/kernel/message_list.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QTabBar;

namespace clgauge::gui {

class ArgumentFields;
class FindBar;
class FormArea;
class KernelForm;
class KernelResults;
class OutputView;
class SourceBar;
class SourceEditor;

/// Edits, builds, checks and measures a kernel of the user's own on the checked devices.
class KernelPage final : public QWidget {
    Q_OBJECT
public:
    explicit KernelPage(Workspace& workspace);
    ~KernelPage() override;

    /// A source, a set-up or "example:NAME".
    void open(const QString& path);
    /// A run in memory whose plan canBeReopened(): its kernel, beside its results.
    void reopen(int id);

    void saveSource();
    void startFinding();

signals:
    void plotsWanted(int run);

private:
    enum class Tab { Setup, Results, Output };

    QWidget* makeTabs();
    void turnTo(Tab tab);
    void displayOutput();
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
    /// Without the local sizes that are not valid, as long as one is left. Throws InputError.
    Plan plan() const;
    void measure(const Plan& made);
    void simulate();

    Workspace& workspace_;
    KernelDraft draft_;
    KernelBuilder builder_;
    KernelRuns runs_;
    QString formProblem_;
    std::optional<SourceMessages> simulation_; ///< Shown instead of the build's, until anything changes.
    bool fillingEditor_ = false;

    SourceBar* bar_;
    SourceEditor* editor_;
    FindBar* find_;
    MessageList* messages_;
    KernelForm* form_;
    QComboBox* kernels_;
    ArgumentFields* arguments_;
    QWidget* cardsHolder_;
    QWidget* cards_ = nullptr;
    FormArea* settings_ = nullptr;
    QTabBar* tabs_ = nullptr;
    KernelResults* results_;
    OutputView* output_;
    QLabel* skipped_;
    QLabel* status_;
    QPushButton* build_;
    QPushButton* copy_;
    QPushButton* oclgrind_;
    QPushButton* measure_;
};

} // namespace clgauge::gui
