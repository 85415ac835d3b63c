#include "embedded/latency_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t loadsInRound = 64;
// Two 64-byte lines, since CPUs fetch those in pairs.
constexpr std::size_t lineWords = 32;
// The multiplier is its square. One more than a multiple of 12 makes x -> multiplier * x + 1 visit every
// line, where their number is a power of two or three times one.
constexpr std::size_t factor = 349;
constexpr std::size_t largestCache = 64 << 20;

class Chase final : public Workload {
public:
    Chase(Bench& bench, std::size_t rounds, std::size_t bytes)
        : lines_(bytes / (4 * lineWords)), loads_(rounds * loadsInRound), chain_(bench.buffer(bytes)),
          tally_(bench), kernel_(bench.kernel(embedded::latency_cl, defines(), "chase", chain_, tally_, 0U,
                                              narrow(rounds))) {
        bench.run(bench.kernel(embedded::latency_cl, defines(), "link", chain_, narrow(lines_)), lines_);
        // The chase itself is too slow to get round a large set, and an H100 leaves what other
        // multiprocessors wrote in the far half of its cache.
        if (bytes <= largestCache) {
            tally_.reset();
            bench.run(bench.kernel(embedded::latency_cl, defines(), "warm", chain_, tally_, narrow(lines_)),
                      64);
        }
    }

    std::vector<Command> commands() override { return {{.launch = {&kernel_, {1}}}}; }
    Work work() const override { return {.operations = static_cast<double>(loads_)}; }

    // Each sample goes on where the last one ended, so that none finds its lines cached by the one before.
    void poison() override {
        tally_.reset();
        kernel_.setArgument(2, narrow(line_ * lineWords));
    }

    void verify() override {
        std::uint64_t sum = loads_ / lines_ * (lines_ * (lines_ - 1) / 2);
        for (std::size_t load = 0; load < loads_ % lines_; ++load) {
            line_ = (line_ * factor * factor + 1) % lines_;
            sum += line_;
        }
        tally_.expect(static_cast<std::uint32_t>(sum * lineWords));
    }

private:
    static Defines defines() { return {{"LINE_WORDS", whole(lineWords)}, {"FACTOR", whole(factor)}}; }

    std::uint64_t lines_;
    std::size_t loads_;
    std::uint64_t line_ = 0;
    Buffer chain_;
    Tally tally_;
    cl::Kernel kernel_;
};

std::vector<Point> latencyPoints(Bench& bench, const Case& /*job*/) {
    constexpr std::size_t smallest = 4 << 10;
    std::vector<Point> all;
    const auto add = [&](std::size_t bytes) {
        all.push_back({{{"bytes", whole(bytes)}}, {{{}, 1, mostRounds, maker<Chase>(bytes)}}});
    };
    // Further out, the time goes into missing the address-translation caches instead.
    for (std::size_t bytes = std::min<std::size_t>(reachOf(bench), 256 << 20); bytes >= smallest;
         bytes /= 2) {
        add(bytes);
        if (bytes > smallest)
            add(bytes / 4 * 3);
    }
    return all;
}

} // namespace

Definition memoryLatency() {
    return {{.id = "memory.latency",
             .title = "Memory latency",
             .explanation = "The time of one load when each depends on the last, with the largest working "
                            "set as the headline. "
                            "Each plateau of the curve is one level of cache, and the last is main memory.",
             .unit = "ns",
             .lowerIsBetter = true,
             .queueUse = QueueUse::InOrderOnly,
             .axis = Axis{"bytes", "Working set", "B"},
             .traits = {BenchmarkGroup::Memory, Role::CacheLatency}},
            latencyPoints};
}

} // namespace clgauge::benchmarks
