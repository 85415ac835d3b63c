#include "supervisor/fleet/fleet_progress.h"

#include "analysis/fleet/fleet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

std::string waitingSentence(const std::vector<MachineProgress>& machines) {
    // A login takes a moment too, and that is no news.
    const auto lately = std::chrono::steady_clock::now() - std::chrono::seconds(2);
    std::vector<std::string> labels;
    std::string words;
    for (const MachineProgress& machine : machines) {
        if (machine.stage != MachineProgress::Stage::Connecting || machine.since > lately)
            continue;
        labels.push_back(machine.label);
        if (words.empty() && !machine.lastWords.empty())
            words = fmt::format(" ({})", machine.lastWords);
    }
    return labels.empty() ? "" : fmt::format("Waiting for {}{}", formatSome(std::move(labels), 2), words);
}

} // namespace

Progress fleetProgress(const std::vector<MachineProgress>& machines, std::chrono::duration<double> elapsed) {
    using Stage = MachineProgress::Stage;
    Progress whole{.waiting = waitingSentence(machines)};
    double weighted = 0;
    bool allStarted = true;
    for (const MachineProgress& machine : machines) {
        if (machine.steps == 0)
            continue;
        const bool finished = machine.stage == Stage::Finished;
        whole.total += machine.steps;
        whole.done += finished ? machine.steps : std::min(machine.progress.done, machine.steps - 1);
        weighted += static_cast<double>(machine.steps) * (finished ? 1 : machine.progress.fraction);
        allStarted = allStarted && machine.stage >= Stage::Working;
        if (machine.stage != Stage::Working)
            continue;
        whole.left = std::max(whole.left, machine.progress.left);
        whole.partial.insert(whole.partial.end(), machine.progress.partial.begin(),
                             machine.progress.partial.end());
        if (whole.device.empty()) {
            whole.device = machine.progress.device;
            whole.benchmark = machine.progress.benchmark;
        }
    }
    whole.fraction = whole.total == 0 ? 1 : weighted / static_cast<double>(whole.total);
    if (whole.left && !allStarted && whole.fraction > 0)
        whole.left = std::max(*whole.left, std::chrono::seconds(std::llround(
                                               elapsed.count() * (1 - whole.fraction) / whole.fraction)));
    // Nobody knows how long a queue is.
    if (!whole.waiting.empty())
        whole.left.reset();
    return whole;
}

} // namespace clgauge
