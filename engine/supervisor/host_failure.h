#pragma once

#include "model/finding.h"
#include "supervisor/machines.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace clgauge {

/// What is needed to tell the user of a machine's failure.
struct HostAddress {
    Machine machine;
    std::string label;
    std::filesystem::path localWorker; ///< The file to copy there.
};

// Each finding's message names the host and the cause. It also serves as the host's problem, and as the
// reason of each case that was lost. `printed` is what ssh or the launcher printed.

/// For a launch that ended, as `ending` says, before the worker's greeting.
Finding launchFailure(const HostAddress& host, std::string_view ending, std::string_view printed);

/// Whether such a launch met an sshd that was turning connections away, so that another try may succeed.
bool wasTurnedAway(std::string_view printed);

/// `difference` completes "The worker on HOST ...".
Finding workerMismatch(const HostAddress& host, std::string_view difference);

/// For a launcher that does not work as one. `flaw` completes "The launcher ...".
Finding launcherFailure(const HostAddress& host, std::string_view flaw, std::string_view advice,
                        std::string_view printed = {});

Finding hostLost(const HostAddress& host, std::string_view cause, std::string_view printed = {});

/// `difference` completes "HOST now leads to ...".
Finding hostChanged(const HostAddress& host, std::string_view difference);

/// Of all that was printed, the last line that is not empty, cut short if it is long.
std::string lastLineOf(std::string_view printed);

} // namespace clgauge
