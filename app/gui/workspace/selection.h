#pragma once

#include "gui/workspace/workspace.h"

namespace clgauge::gui {

enum class Page { Inspect, Results, Compare, Kernel, Program };

/// What a row of the sidebar stands for.
struct Place {
    enum class Kind { None, Device, Platform, Driver, Host, Fleet, Run };

    Kind kind = Kind::None;
    int record = 0;        ///< A RunRecord's id, or 0 for the machines at hand.
    std::string device;    ///< Its id.
    std::size_t index = 0; ///< Of a platform or driver.
    std::string host;      ///< The label of a Host.

    bool operator==(const Place&) const = default;
};

/// What the window shows: a page, a run, and something to inspect. It has no widgets, and starts no job.
class Selection final : public QObject {
    Q_OBJECT
public:
    explicit Selection(Workspace& workspace) : workspace_(workspace) {}

    Page page() const { return page_; }
    /// The id of the shown run, or 0.
    int run() const { return run_; }
    /// What the page shows, if that has a row in the sidebar.
    Place place() const;
    /// Null unless the Inspect page shows another machine, or something on one.
    const Machine* machine() const;

    void turnTo(Page page);
    void pick(const Place& place);
    /// Turns to its results, or to its first device if it is a mere listing. `onThisPage` turns nowhere.
    void showRun(int id, bool onThisPage);
    /// Once the shown run has gone, the one before it in the history takes its place.
    void expectDeletion();
    /// Replaces whatever the workspace no longer has, and keeps the shown run in memory.
    void settle();

signals:
    /// By a method other than settle().
    void changed();
    /// After each settle() that leaves a device of the machines at hand in view.
    void deviceInView(const std::string& device);

private:
    void settleInspected();

    Workspace& workspace_;
    Page page_ = Page::Inspect;
    int run_ = 0;
    int afterRun_ = 0;
    Place inspected_;
    bool pickedByUser_ = false; ///< Until then, the first device is shown, whichever that now is.
};

} // namespace clgauge::gui
