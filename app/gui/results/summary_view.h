#pragma once

#include "analysis/health/glance.h"
#include "analysis/verdicts/conclusions.h"
#include "gui/jobs/engine_thread.h"

#include <QImage>
#include <QScrollArea>

#include <functional>
#include <optional>
#include <vector>

namespace clgauge::gui {

/// What a run opens with: each device's verdict and tiles, its findings, and its conclusions with their
/// charts.
class SummaryView final : public QScrollArea {
public:
    /// Shows that row, in that plot if one is named.
    using Opener = std::function<void(const RowKey&, std::optional<RowPlot>)>;

    SummaryView(Opener open, QAction* runAgain);

    /// `fleet` is the run that a single device was cut from, which judges it.
    void display(SharedRun run, const std::vector<Verdict>& verdicts, bool measuring, const Run* fleet);

    /// The verdicts and tiles, from what an export would hold. Needs a run.
    QImage picture() const;

private:
    QWidget* conclusionCard(const Conclusion& conclusion) const;
    QWidget* conclusions(const std::vector<Verdict>& verdicts) const;

    Opener open_;
    QAction* runAgain_;
    SharedRun run_; ///< What the tiles point into.
    std::vector<DeviceVerdict> standings_;
};

} // namespace clgauge::gui
