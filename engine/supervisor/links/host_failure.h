#pragma once

#include "model/finding.h"
#include "supervisor/hosts/machines.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

/// The exit status of an ssh that failed itself. Any other is its command's.
inline constexpr int sshFailureStatus = 255;

enum class SshFailure {
    KeyChanged,
    KeyUnknown,
    LoginRefused,
    NameUnknown,
    PortClosed,
    NoRoute,
    TimedOut,
    NoCommonAlgorithm,
    Dropped, ///< As by an sshd that has too many logins under way.
    Unexplained,
};

/// Why ssh ended with sshFailureStatus. Nothing where the text holds none of its messages.
std::optional<SshFailure> sshFailureIn(std::string_view printed);

/// Whether another try may succeed. Each release words a dropped connection in its own way, so this holds
/// for every failure that is not known to last.
bool mayPass(SshFailure failure);

/// What is needed to tell the user of a machine's failure.
struct HostAddress {
    Machine machine;
    std::string label;
    std::filesystem::path localWorker; ///< The file to copy there.
};

/// How ssh or a launcher ended before the worker's greeting.
struct LaunchEnding {
    std::optional<std::int64_t> status; ///< None after a signal, or where it had to be given up on.
    std::string description;            ///< "exit status 1".
    std::string printed;
};

/// Where it was ssh that failed, be it within a launcher.
std::optional<SshFailure> sshFailureOf(const Machine& machine, const LaunchEnding& ending);

// Each finding's message names the host and the cause. It also serves as the host's problem, and as the
// reason of each case that was lost. `printed` is what ssh or the launcher printed. It may hold a banner, or
// the names and addresses behind an alias, so it goes into the details and none of it anywhere else.

Finding launchFailure(const HostAddress& host, const LaunchEnding& ending);

/// `difference` completes "The worker on HOST ...".
Finding workerMismatch(const HostAddress& host, std::string_view difference, std::string_view printed = {});

/// `cause` completes "The worker cannot be sent to HOST, because ...".
Finding workerNotSent(const HostAddress& host, std::string_view cause, std::string_view printed);

/// For a launcher that does not work as one. `flaw` completes "The launcher ...".
Finding launcherFailure(const HostAddress& host, std::string_view flaw, std::string_view advice,
                        std::string_view printed = {});

Finding severalWorkers(const HostAddress& host);
Finding hostLost(const HostAddress& host, std::string_view cause, std::string_view printed = {});

/// `difference` completes "HOST now leads to ...".
Finding hostChanged(const HostAddress& host, std::string_view difference);

/// A note, for a launcher that keeps some of the machine's cores from the worker.
Finding coresWithheld(const HostAddress& host, double usable);

} // namespace clgauge
