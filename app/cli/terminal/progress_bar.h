#pragma once

#include "cli/terminal/terminal.h"
#include "supervisor/workers/progress.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace clgauge::cli {

/// A job's progress on standard error. A terminal gets one line, repainted four times a second at most
/// and wiped at the end. A log gets a line for each benchmark.
class ProgressBar {
public:
    /// `activity` is shown while no benchmark is in hand.
    explicit ProgressBar(std::string activity);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Must not outlive this.
    Observer observer();

private:
    using Clock = std::chrono::steady_clock;

    void keepPainting();
    std::string status(std::size_t width) const;

    Terminal terminal_{stderr};
    std::mutex mutex_;
    std::condition_variable wake_;
    std::string label_;
    Progress progress_;
    Clock::time_point started_ = Clock::now();
    Clock::time_point nextLine_ = started_ + std::chrono::seconds(1);
    Clock::time_point updated_;
    bool finished_ = false;
    std::thread painter_;
};

} // namespace clgauge::cli
