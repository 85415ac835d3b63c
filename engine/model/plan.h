#pragma once

#include "model/benchmark.h"
#include "model/kernel_build.h"
#include "model/kernel_setup.h"
#include "model/local_size.h"
#include "model/queue_mode.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// The earlier version of a user's kernel, which is timed in turns with it.
struct OldKernel {
    KernelSetup setup; ///< As KernelPlan::setup.
    std::vector<KernelBuild> builds;
    std::optional<double> limit; ///< The loss that fails the new version, as a share of this one's time.

    bool operator==(const OldKernel&) const = default;
};

/// A user's kernel as a part of a plan. planKernel() makes one.
struct KernelPlan {
    KernelSetup setup; ///< Names its kernel. In a run it is withoutFolders().
    std::vector<KernelBuild> builds;
    std::vector<KernelArgument> arguments; ///< All of them, defaults included, as the first build takes them.
    std::vector<std::string> guessed;      ///< The values that clgauge chose for integers, as "n = 4096".
    /// Of all that the kernel is made from or given: "source", "header NAME", "data PARAMETER",
    /// "expected PARAMETER" and "reference".
    std::map<std::string, std::string> digests;
    std::map<std::string, std::vector<DevicePeak>> peaks; ///< By device.
    std::size_t combinations = 0;          ///< Those that KernelSetup::where leaves. Zero in older runs.
    std::vector<std::string> unusedMacros; ///< Swept, but named nowhere.
    std::optional<OldKernel> against;
    /// Never stored: where an unfinished search is kept, if anywhere, and whether to drop what is there.
    std::string searchFolder;
    bool restart = false;
    /// Never stored, and false in a run: a plan that came with a run cannot get its source built.
    bool runnable = false;

    bool operator==(const KernelPlan&) const = default;
};

/// Runs from before digests were kept have the source itself.
std::map<std::string, std::string> digestsOf(const KernelPlan& kernel);

/// What to measure.
struct Plan {
    static constexpr std::chrono::seconds usualDuration{60};

    std::vector<std::string> devices; ///< Ids.
    /// Picks the benchmarks where none are named. The quick suite measures headline figures only; the
    /// full suite, and any benchmark that is named, also measures its curves.
    Suite suite = Suite::Quick;
    std::vector<std::string> benchmarks;           ///< Ids, where the user named any.
    std::vector<QueueMode> queues;                 ///< Empty for each benchmark's default.
    std::vector<LocalSizeRequest> localSizes;      ///< Empty for auto.
    std::chrono::seconds duration = usualDuration; ///< Of compute.sustained.
    std::optional<KernelPlan> kernel;              ///< Its id is among the benchmarks.

    bool operator==(const Plan&) const = default;
};

/// The unit of work that a worker is given, and that a crash or a hang can cost.
struct Case {
    std::string benchmark;
    QueueMode queue;
    LocalSizeRequest localSize;
    bool headlineOnly = false;
    std::chrono::seconds duration = Plan::usualDuration;
    bool userKernel =
        false; ///< Where isSearch(), it covers every combination and all of the plan's local sizes.
    bool fallback = false; ///< The benchmark's boldest kernel came to nothing, so its next best is wanted.

    bool operator==(const Case&) const = default;
};

inline constexpr std::size_t mostCombinations = 1'000'000;

/// How many ways there are to pick one value of each macro. Stops counting just past mostCombinations.
std::size_t combinationCount(const KernelSetup& setup);

/// Whether several programs are built, and the best of them timed in turns.
bool isSearch(const KernelPlan& kernel);

/// The cases that the plan asks of each of its devices, in running order.
std::vector<Case> casesOf(const Plan& plan, const std::vector<Benchmark>& catalogue);

} // namespace clgauge
