#pragma once

#include "gui/workspace/selection.h"

namespace clgauge::gui {

struct SidebarEntry {
    Place place;
    QString title;
    QString subtitle;
    QString condition;                 ///< Of a run, on a line of its own.
    QString figure;                    ///< Likewise.
    QString tip;                       ///< Also what a search looks through.
    std::optional<std::size_t> colour; ///< A device's.
    std::optional<bool> checked;       ///< Set where it can be chosen for a run.
    bool warning = false;
    bool quiet = false; ///< Only its title, in small print.

    bool operator==(const SidebarEntry&) const = default;
};

/// What a host that is yet to answer is doing; empty for one that has answered.
using HostActivity = std::function<QString(const std::string& host)>;

/// The fleet if there is one, the devices, then each machine, platform and driver that failed to give one,
/// and one entry for all the empty platforms. All but duplicates start out checked.
std::vector<SidebarEntry> deviceEntries(const Run& machine, const HostActivity& activity = {});

/// The opened files, the history (newest first), then the references. The run that `expanded` belongs to is
/// followed by its measured devices; in a large fleet, whose own view lists them, only by `expanded`.
std::vector<SidebarEntry> runEntries(const std::vector<RunRecord>& records, const Place& expanded);

} // namespace clgauge::gui
