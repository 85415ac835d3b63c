#pragma once

#include "analysis/recording/recording_findings.h"
#include "model/recording.h"
#include "recording/log/log_reader.h"
#include "supervisor/recording/duration_histogram.h"
#include "supervisor/recording/time_ledger.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace clgauge {

struct SummarisedLog {
    Recording recording; ///< Without its environment and its findings, and with little of its program.
    ProgramHabits habits;
};

/// Adds up a log's records as they come. Its memory grows with the distinct kernels, programs, queues and
/// threads, and not with the commands.
class LogSummary final : public logged::Visitor {
public:
    /// A long log is sorted through `scratchFile`, which takes some 32 bytes a command.
    LogSummary(Nanoseconds elapsed, const std::filesystem::path& scratchFile);

    void process(const logged::Process& record) override;
    void device(const logged::Device& record) override;
    void queue(const logged::Queue& record) override;
    void kernel(const logged::Kernel& record) override;
    void command(const logged::Command& record) override;
    void hostCall(const logged::HostCall& record) override;
    void build(const logged::Build& record) override;

    /// Call it once, after the last record.
    SummarisedLog finish();

private:
    struct KernelState {
        DurationHistogram durations;
        std::vector<DurationHistogram> byShape;
        std::uint64_t* launchesOfName = nullptr;
    };
    struct LoggedKernel {
        std::uint32_t index = 0; ///< In the recording.
        bool launched = false;
    };
    struct ThreadState {
        std::uint32_t number = 0;
        std::uint64_t launchesSinceWait = 0;
    };

    /// Gives the launch's number.
    std::uint64_t addLaunch(const logged::Command& record);
    /// Tells whether it is a small copy to or from the host.
    bool addTransfer(const logged::Command& record, std::uint32_t deviceIndex);
    void keep(const logged::Command& record, std::uint64_t launch);
    std::uint32_t functionNamed(const std::string& name, HostWork work);
    void addCall(const logged::Call& call, std::uint32_t function, TimeUse use);
    ThreadState& threadOf(const logged::Call& call);
    /// Counts a wait, and tells whether exactly one launch came since the thread's last.
    bool endsLoneLaunch(const logged::Call& call);
    void finishTimeline();

    Recording recording_;
    ProgramHabits habits_;
    TimeLedger ledger_;
    std::vector<RecordedQueue> queues_;
    std::vector<LoggedKernel> loggedKernels_;
    std::vector<KernelState> kernelStates_;
    std::map<std::pair<std::string, std::uint32_t>, std::uint32_t> kernelsByName_;
    std::map<std::string, std::uint64_t> launchesByName_;
    std::map<std::uint64_t, RecordedBuild> buildsByDigest_;
    std::map<std::uint64_t, std::vector<std::string>> kernelsByDigest_;
    std::map<std::pair<std::uint32_t, bool>, std::uint32_t> functionsByCommand_;
    std::map<logged::HostWork, std::uint32_t> functionsByWork_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, ThreadState> threads_;
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> keptById_;
    Nanoseconds keptUntil_{}; ///< The latest end of a kept command.
    bool commandsLeftOut_ = false;
};

} // namespace clgauge
