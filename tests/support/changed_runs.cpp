#include "support/changed_runs.h"

#include "rules/rounds.h"

#include <array>

namespace clgauge::test {

Run slowed(Run run, const std::string& device, double loss, const std::string& benchmark) {
    for (Result& result : run.results) {
        if (!result.value || result.device != device || !(benchmark.empty() || benchmark == result.benchmark))
            continue;
        const double factor = findBenchmark(run, result.benchmark)->lowerIsBetter ? 1 + loss : 1 - loss;
        *result.value *= factor;
        result.interval = {result.interval->low * factor, result.interval->high * factor};
        for (Sample& sample : result.samples)
            sample.value *= factor;
    }
    return run;
}

Run inRounds(Run run, double scatter) {
    constexpr std::array offsets{0.5, -1.0, 0.0, 1.0, -0.5};
    for (Result& result : run.results) {
        if (!result.value)
            continue;
        result.samples.clear();
        result.events.clear();
        for (std::uint32_t round = 0; round < offsets.size(); ++round) {
            const double value = *result.value * (1 + scatter * offsets.at(round));
            result.samples.insert(result.samples.end(), 3, {.value = value, .round = round});
        }
        concludeFromSamples(result);
    }
    return run;
}

} // namespace clgauge::test
