#pragma once

#include "model/run.h"
#include "rules/speed_ratio.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// How a user's kernel stands to its old version, on one device and queue mode. It points into the run.
struct VersionChange {
    enum class Outputs {
        Same,
        Differ,
        Unknown ///< One has no sound output, or they have no output of the same name.
    };

    const Device* device = nullptr;
    QueueMode queue;
    const Result* newer = nullptr; ///< Null where that version has no result.
    const Result* older = nullptr;
    std::optional<Ratio> ratio; ///< Where both were timed in turns.
    Outputs outputs = Outputs::Unknown;
    std::string obstacle; ///< Without a ratio: why, as a sentence.
};

/// For scripts.
constexpr auto namesOf(VersionChange::Outputs) {
    return std::to_array<std::string_view>({"same", "differ", "unknown"});
}

/// For each queue mode of the plan. Empty for a run without an old version.
std::vector<VersionChange> versionChangesOf(const Run& run, const Device& device);
/// The same for all devices of the plan.
std::vector<VersionChange> versionChangesOf(const Run& run);

/// "+1.2% (+1.0% to +1.4%)": of the time, with its 95% interval.
std::string formatChange(const Ratio& ratio);

/// "blur takes 12% longer than the old version: 448 us against 400 us.", or the obstacle.
std::string changeSentence(const Run& run, const VersionChange& change);

/// Whether it is slower beyond doubt.
bool isMeasurablySlower(const VersionChange& change);

/// A new version that is broken, or gives another output, fails as a slower one does.
GateOutcome judgeVersion(const VersionChange& change, double limit);

} // namespace clgauge
