#pragma once

#include "gui/workspace/workspace.h"

#include <QTimer>

namespace clgauge::gui {

/// Keeps a set-up built on the checked devices. It has no widgets.
class KernelBuilder final : public QObject {
    Q_OBJECT
public:
    enum class State {
        Idle,     ///< There is no source, or no device.
        Stale,    ///< Waits for build(): another machine is not asked at every pause in typing.
        Building, ///< Or about to.
        Built,
        Failed, ///< Before any compiler saw it; problem() says why.
    };

    explicit KernelBuilder(Workspace& workspace);

    /// Builds after a pause, if anything differs that a compiler would see.
    void follow(const KernelSetup& setup);
    /// As if something did.
    void invalidate();
    /// At once.
    void build();

    State state() const { return state_; }
    /// The last ones that were finished, also while they are out of date.
    const std::vector<KernelBuild>& builds() const { return builds_; }
    const QString& problem() const { return problem_; }
    void forget() { builds_.clear(); }

signals:
    void changed();

private:
    bool hasWork() const;
    void enter(State state);

    Workspace& workspace_;
    KernelSetup setup_;
    State state_ = State::Idle;
    std::vector<KernelBuild> builds_;
    QString problem_;
    QTimer pause_;
};

} // namespace clgauge::gui
