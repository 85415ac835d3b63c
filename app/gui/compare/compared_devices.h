#pragma once

#include "analysis/compare/opened_runs.h"
#include "gui/compare/compared_runs.h"
#include "gui/workspace/workspace.h"

#include <QObject>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace clgauge::gui {

/// What the Compare page compares. It loads the runs that this takes, and has no widgets.
class ComparedDevices final : public QObject {
    Q_OBJECT
public:
    explicit ComparedDevices(Workspace& workspace);

    /// Nothing is read or computed unless it is active.
    void setActive(bool active);

    /// usualComparison(), until one of the methods below is called.
    const ChosenDevices& chosen() const { return chosen_; }
    void choose(ChosenDevices devices);
    void add(int record);
    /// Also takes the saved comparison's baseline and limit. `records` has one for each of its sources.
    void reopen(const OpenedRuns& saved, const std::vector<int>& records);
    /// Like choose(), but the first device is the baseline again.
    void startAfresh(ChosenDevices devices);
    /// These take a column of comparison(). Without a baseline, each device is set against its first run.
    void remove(std::size_t column);
    void setBaseline(std::optional<std::size_t> column);
    bool hasBaseline() const { return baseline_.has_value(); }

    /// Null while runs are being read, and with fewer than two devices.
    const std::shared_ptr<const Comparison>& comparison() const { return comparison_; }
    bool loading() const { return loading_; }
    /// Why chosen runs were left out.
    const QStringList& problems() const { return problems_; }

signals:
    void changed();

private:
    /// Null until it is in memory.
    SharedRun runOf(int record);
    Source sourceFor(int record) const;
    void update();
    void recompare();

    Workspace& workspace_;
    bool active_ = false;
    bool usual_ = true;
    bool loading_ = false;
    ChosenDevices chosen_;
    std::optional<ChosenDevice> baseline_;
    std::optional<double> limit_;   ///< That of a saved comparison, until other devices are chosen.
    std::map<int, SharedRun> runs_; ///< By record; null while it is being read.
    std::map<int, QString> unreadable_;
    QStringList problems_;

    ChosenDevices columns_;
    std::optional<std::size_t> baselineColumn_;
    std::shared_ptr<const Comparison> comparison_;
};

} // namespace clgauge::gui
