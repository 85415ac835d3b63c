#include "analysis/results/cache_levels.h"

#include "rules/statistics.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

// Hits in the level before and misses in address translation tilt a plateau by up to this much a doubling.
constexpr double tilt = 1.35;
// Real levels lie further apart than this; a smaller step is a translation buffer running out.
constexpr double levelStep = 1.6;

struct Plateau {
    std::size_t first = 0;
    std::size_t last = 0;
};

double heightOf(const std::vector<double>& latencies, Plateau plateau) {
    return median(std::span(latencies).subspan(plateau.first, plateau.last - plateau.first + 1));
}

/// Latency cannot fall as the working set grows, and other work on the machine only ever adds to it.
std::vector<double> withoutSpikes(const Curve& curve) {
    std::vector<double> latencies(curve.points.size());
    double lowest = HUGE_VAL;
    for (std::size_t index = latencies.size(); index-- > 0;)
        latencies[index] = lowest = std::min(lowest, curve.points[index].result->value.value_or(0));
    return latencies;
}

/// Flatness is judged over a whole doubling, since neighbouring points differ more by noise than by size.
std::vector<Plateau> plateausOf(const Curve& curve, const std::vector<double>& latencies) {
    std::vector<Plateau> plateaus;
    for (std::size_t first = 0, last = 1; last < latencies.size();) {
        const double doublings = std::log2(curve.points[last].x / curve.points[first].x);
        if (doublings < 1) {
            ++last;
            continue;
        }
        const Plateau stretch{first++, last};
        if (latencies[last] > latencies[stretch.first] * std::pow(tilt, std::min(doublings, 2.0)))
            continue;
        // Against the plateau's height, not its end, or a gentle ramp would join two levels into one.
        const double nextLevel = plateaus.empty() ? 0 : levelStep * heightOf(latencies, plateaus.back());
        if (latencies[last] < nextLevel)
            plateaus.back().last = last;
        else if (heightOf(latencies, stretch) >= nextLevel)
            plateaus.push_back(stretch);
    }
    return plateaus;
}

} // namespace

std::vector<CacheLevel> cacheLevels(const Curve& latency) {
    if (latency.points.size() < 2 || latency.points.front().x <= 0)
        return {};
    const std::vector<double> latencies = withoutSpikes(latency);
    std::vector<CacheLevel> levels;
    for (const Plateau plateau : plateausOf(latency, latencies)) {
        // The last point alone proves no rise: nothing after it can show it to be a spike.
        if (latencies[latencies.size() - 2] <= levelStep * latencies[plateau.last])
            continue;
        // A working set of just the cache's size is a little slower, since it shares the cache with the
        // kernel.
        const double height = heightOf(latencies, plateau);
        const auto beyond = static_cast<std::size_t>(
            std::upper_bound(latencies.begin(), latencies.end(), 1.3 * height) - latencies.begin());
        levels.push_back({static_cast<std::uint64_t>(latency.points.at(beyond - 1).x),
                          static_cast<std::uint64_t>(latency.points.at(beyond).x), height});
    }
    return levels;
}

std::vector<CacheLevel> cacheLevels(const Run& run, const Device& device) {
    const Benchmark* latency = findBenchmark(run, Role::CacheLatency);
    const std::vector<Curve> curves = latency ? curvesOf(run, device, {latency->id}) : std::vector<Curve>{};
    return curves.empty() ? std::vector<CacheLevel>{} : cacheLevels(curves.front());
}

} // namespace clgauge
