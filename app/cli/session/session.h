#pragma once

#include "cli/session/arguments.h"
#include "supervisor/supervisor.h"

namespace clgauge::cli {

/// A supervisor that Ctrl-C, SIGTERM and a closed terminal stop, so that the command can still print and
/// write what it has. There is one at a time.
class Session {
public:
    /// Throws InputError for a bad --deadline, or a bad option about other machines.
    explicit Session(const Arguments& arguments);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    Supervisor& supervisor() { return supervisor_; }

    /// Lists the devices behind a progress bar.
    Run discover();

    /// The ids that the user's words pick; none where there is no device or the listing was interrupted.
    /// Throws InputError.
    std::vector<std::string> select(const Run& run, const std::vector<std::string>& words);

    ExitStatus statusOf(const Run& run) const;

private:
    Supervisor supervisor_;
    bool noneChosen_ = false;
};

} // namespace clgauge::cli
