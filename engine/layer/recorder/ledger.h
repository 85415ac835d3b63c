#pragma once

#include "layer/recorder/driver.h"
#include "layer/recorder/log_writer.h"
#include "recording/log/records.h"

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace clgauge::layer {

/// A command whose event the layer holds, until it has completed.
struct PendingCommand {
    cl_event event = nullptr;
    std::uint64_t id = 0;
    std::int64_t began = 0;
    bool shared = false; ///< The program asked for the event too.
};

struct KnownQueue {
    std::uint32_t number = 0;
    std::uint32_t deviceNumber = 0;
    cl_device_id device = nullptr;
    bool outOfOrder = false;
    bool hidesProfiling = false; ///< The layer turned it on.
    std::optional<std::vector<cl_queue_properties>> askedProperties;
    std::int64_t references = 1; ///< The program's.

    bool busy = false;
    std::vector<PendingCommand> issued; ///< Since the last collection.

    /// The thread that sets this owns `waiting`, without the lock.
    bool collecting = false;
    bool collectAgain = false;
    std::deque<PendingCommand> waiting;
};

/// One that the program has a reference to.
struct KnownEvent {
    std::uint64_t command = 0;
    std::uint32_t queue = 0;
    std::uint32_t references = 1; ///< The program's.
    bool held = true;             ///< The layer has one more.
};

struct KnownProgram {
    logged::ProgramOrigin origin = logged::ProgramOrigin::Unknown;
    std::uint64_t code = 0;  ///< Its digest.
    std::uint64_t built = 0; ///< The digest of its latest build.
};

/// It does not change, and lasts as long as the ledger.
struct KnownKernel {
    std::uint32_t number = 0;
    std::size_t maxGroupSize = 0;
    std::array<std::size_t, 3> requiredSize{};
    const LocalSize* askedSize = nullptr;
};

/// Memory that OpenCL gave the host.
struct HostRegion {
    std::size_t bytes = 0;
    std::uint32_t uses = 0;
    bool isSvm = false;
};

/// All that the layer knows of this process. Only a LockedLedger reaches it.
struct Ledger {
    LogWriter log;
    std::uint64_t commands = 0;
    std::uint32_t queueCount = 0;
    std::int64_t lastCollection = 0;

    std::map<cl_device_id, std::uint32_t> devices;
    std::unordered_map<cl_command_queue, std::shared_ptr<KnownQueue>> queues;
    std::vector<std::shared_ptr<KnownQueue>> busyQueues;
    std::unordered_map<cl_event, KnownEvent> events;
    std::unordered_map<cl_program, KnownProgram> programs;
    std::map<std::tuple<std::string, std::uint64_t, std::uint32_t>, KnownKernel>
        kernels; ///< By name, build and device.
    std::map<std::pair<std::uintptr_t, std::uint32_t>, const KnownKernel*>
        kernelObjects; ///< By handle and device.
    std::map<std::uintptr_t, HostRegion> regions;
    std::set<std::string> extensions;

    std::mutex mutex;
};

/// Starts afresh, with a new log: at first, and in the child of a fork. A ledger is never freed, since the
/// program may call OpenCL until its very end.
void openLedger();

class LockedLedger {
public:
    LockedLedger();

    Ledger* operator->() const { return &ledger_; }
    Ledger& operator*() const { return ledger_; }

private:
    Ledger& ledger_;
    std::scoped_lock<std::mutex> lock_;
};

/// An entry outlives its object, until a new one has the same address. This bounds what is left where
/// addresses never recur, and forgetting costs only detail.
void boundEntries(auto& entries) {
    if (entries.size() >= 32768)
        entries.clear();
}

void logHostCall(logged::HostWork work, const CallTime& spent, std::optional<std::uint32_t> queue = {},
                 std::uint64_t bytes = 0) noexcept;

} // namespace clgauge::layer
