#include "embedded/special_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <cmath>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t seeds = 8;
constexpr std::size_t chainCount = 4;
// The check allows 0.2%, so it notices one round missing of this many.
constexpr std::size_t roundsAtMost = 128;
// A power of two, so that the points are exact. All lie from 0.5 to 2, where each function is positive.
constexpr float hop = 1.0F / 4096;

struct Function {
    const char* name;
    double (*exact)(double);
};

class Special final : public KernelWorkload {
public:
    Special(Bench& bench, std::size_t scale, const Function& function, std::size_t width, std::size_t unroll)
        : KernelWorkload(bench) {
        auto [items, rounds] = spreadOf(bench, scale, 32);
        for (; rounds > roundsAtMost; rounds /= 2)
            items *= 2;
        const std::size_t steps = rounds * unroll;
        const Pattern starts(seeds * width, [](std::size_t) {
            return wordOf(0.5F + static_cast<float>(randomWord() % 2048) * hop);
        });
        std::vector<double> sums(seeds);
        for (std::size_t lane = 0; lane < seeds * width; ++lane) {
            for (std::size_t step = 0; step < steps; ++step)
                sums[lane / width] += function.exact(starts.floatAt(lane) + static_cast<double>(step) * hop);
        }
        const Pattern wanted(seeds, [&](std::size_t item) {
            double sum = 0;
            for (std::size_t chain = 0; chain < chainCount; ++chain)
                sum += sums[(item + chain) % seeds];
            return wordOf(static_cast<float>(sum));
        });
        const Defines defines{{"FUNCTION", function.name},
                              {"WIDTH", whole(width)},
                              {"UNROLL", whole(unroll)},
                              {"SEEDS", whole(seeds)}};
        launch(bench.kernel(embedded::special_cl, defines, "special", table(starts), table(wanted),
                            output(items * 4, Pattern::constant(256)), narrow(items), narrow(rounds), hop),
               {items},
               {.operations = static_cast<double>(items) * static_cast<double>(chainCount * width * steps)});
    }
};

std::vector<Point> specialPoints(Bench& bench, const Case& /*job*/) {
    const auto sine = [](double x) { return std::sin(x); };
    const auto exponential = [](double x) { return std::exp(x); };
    const auto inverseRoot = [](double x) { return 1 / std::sqrt(x); };
    std::vector<Point> all;
    for (const Function& function : {Function{"native_sin", sine}, Function{"sin", sine},
                                     Function{"native_exp", exponential}, Function{"exp", exponential},
                                     Function{"native_rsqrt", inverseRoot}, Function{"rsqrt", inverseRoot}}) {
        // A precise function is long once inlined, and gains nothing from unrolling.
        const bool native = std::string_view(function.name).starts_with("native");
        const std::size_t width = bench.device().isCpu() ? 8 : 1;
        const std::size_t unroll = native && width == 1 ? 8 : 1;
        all.push_back({{{"function", function.name}},
                       {spreading(bench, {{"width", whole(width)}}, 4 * roundsAtMost,
                                  maker<Special>(function, width, unroll))}});
    }
    return all;
}

} // namespace

Definition special() {
    return {{.id = "compute.special",
             .title = "Special functions",
             .explanation =
                 "Calls a second of sin, exp and rsqrt in single precision, both precise and native. "
                 "The headline is native_sin; the native forms trade accuracy for speed.",
             .unit = "GOP/s",
             .dimensions = 1,
             .series = "function",
             .traits = {BenchmarkGroup::Compute}},
            specialPoints};
}

} // namespace clgauge::benchmarks
