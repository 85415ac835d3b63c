#pragma once

#include "recording/log/records.h"

#include <filesystem>
#include <string>
#include <vector>

namespace clgauge::logged {

/// Commands, host calls and builds arrive in the order in which their calls returned, from all processes
/// together. Only a command that stays unfinished while some 100,000 others are issued comes later. So a
/// command seldom starts before the `call.began` of one that came earlier. A visitor may throw to stop.
class Visitor {
public:
    virtual ~Visitor() = default;

    virtual void process(const Process& /*record*/) {}
    virtual void device(const Device& /*record*/) {}
    virtual void queue(const Queue& /*record*/) {}
    virtual void kernel(const Kernel& /*record*/) {}
    virtual void command(const Command& /*record*/) {}
    virtual void hostCall(const HostCall& /*record*/) {}
    virtual void build(const Build& /*record*/) {}
};

/// What came of one `--local-size KERNEL=SIZE`.
struct Resizing {
    std::string kernel;
    LocalSize size;
    std::uint64_t launches = 0;
    std::uint64_t applied = 0;
    std::string account; ///< Whole sentences: how often it was applied, and why not otherwise.
};

struct LogOutcome {
    /// A sentence for each thing that the logs lack, such as all after a full disk. None holds a path.
    std::vector<std::string> gaps;
    std::vector<Resizing> resizings;
};

/// Reads the logs that the layer left in `folder`, in memory that does not grow with their commands. A log is
/// read as far as it is whole. Throws InputError where the folder cannot be read.
LogOutcome readLogs(const std::filesystem::path& folder, Visitor& visitor);

} // namespace clgauge::logged
