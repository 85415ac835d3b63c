#pragma once

#include "worker/measure/bench/queues.h"
#include "worker/user/cold_start.h"
#include "worker/user/kept_programs.h"

#include <optional>
#include <vector>

namespace clgauge {

/// What the programs that one worker times in one queue mode share: queues, buffers, and the outputs seen.
class UserStage {
public:
    /// Throws Unsupported or cl::Error.
    UserStage(Bench& bench, const protocol::KernelTask& task);

    Bench& bench() const { return bench_; }
    QueueMode mode() const { return mode_; }
    const Queues& queues() const { return *queues_; }
    OutputWatch& watch() { return *watch_; }
    ArgumentShelf& shelfOf(std::size_t lane) { return shelves_.at(lane); }

    /// Before each task, while no Entrant lives.
    void beginTask();
    /// A number for OutputWatch::turnTo().
    std::size_t admitProgram() { return ++programs_; }
    /// Workloads that are made from now on get fresh buffers.
    void renewBuffers();
    /// Made at the first call, within this much memory.
    const ColdStart& coldStart(std::uint64_t room);

    /// Lists every answer, each after those of its blocks that the supervisor may lack.
    void sendAnswers(const protocol::KernelTask& task);

    /// By how many microseconds the first launch of a program has lately been slower than its later ones.
    std::vector<double> firstLaunchExcesses;

private:
    Bench& bench_;
    QueueMode mode_;
    KernelSetup setup_;
    std::optional<Queues> queues_;
    std::optional<OutputWatch> watch_;
    std::vector<ArgumentShelf> shelves_;
    std::optional<ColdStart> coldStart_;
    std::size_t programs_ = 0;
    std::size_t answersSent_ = 0;
};

} // namespace clgauge
