#pragma once

#include "gui/workspace/workspace.h"

#include <optional>

namespace clgauge::gui {

/// The run that the Kernel page shows, and the one of the same kernel before it. It has no widgets.
class KernelRuns final : public QObject {
    Q_OBJECT
public:
    explicit KernelRuns(Workspace& workspace);

    /// Starts a run, and follows it.
    void measure(Plan plan);
    /// A record that is in memory.
    void show(int id);
    void forget();

    /// Of the record; zero for none.
    int id() const { return id_; }
    const SharedRun& run() const { return run_; }
    const SharedRun& runBefore() const { return before_; }
    bool measuring() const { return measuring_; }
    /// What was measured, which can be launched again. Nothing for a run that was only opened.
    const std::optional<Plan>& plan() const { return plan_; }

signals:
    void changed();

private:
    void follow(int id);
    void update();
    void findRunBefore(int below);

    Workspace& workspace_;
    int id_ = 0;
    SharedRun run_;
    SharedRun before_;
    bool measuring_ = false;
    std::optional<Plan> plan_;
    std::optional<Plan> awaited_;
};

} // namespace clgauge::gui
