#include "embedded/latency_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t loadsInRound = 64;
// Two 64-byte lines, since CPUs fetch those in pairs.
constexpr std::size_t lineWords = 32;
// Odd, with its bits well mixed.
constexpr std::size_t factor = 0x1e3779b1;
// Even where each of them misses the address-translation caches, such a launch is short.
constexpr std::size_t linesInLaunch = 1 << 16;

Defines chaseDefines() {
    return {{"LINE_WORDS", whole(lineWords)}, {"FACTOR", whole(factor)}};
}

// A working set whose lines form one cycle, and how far round it the chase has come.
class Cycle {
public:
    Cycle(Bench& bench, std::size_t bytes) : lines_(bytes / (4 * lineWords)), words_(bench.buffer(bytes)) {
        inShortLaunches(bench, linesInLaunch, "link", words_);
        // The chase is too slow to get round a large set. Reading all of it in the chase's order leaves the
        // caches as a whole lap would: they hold a set that fits, and not the next lines of one that does
        // not. One group reads, since an H100 leaves what others touched in the far half of its cache.
        const Tally unread(bench);
        inShortLaunches(bench, 64, "warm", words_, unread);
    }

    const Buffer& words() const { return words_; }
    cl_uint position() const { return wordAt(step_); }

    /// Returns the sum of the positions that are reached.
    std::uint32_t advance(std::size_t loads) {
        const std::uint64_t lap = std::uint64_t{lines_} * (lines_ - 1) / 2 * lineWords;
        auto sum = static_cast<std::uint32_t>(loads / lines_ * lap);
        for (std::size_t load = 1; load <= loads % lines_; ++load)
            sum += wordAt(step_ + load);
        step_ = (step_ + loads) % lines_;
        return sum;
    }

private:
    // As line_at() in latency.cl.
    cl_uint wordAt(std::size_t step) const {
        const std::size_t part = std::size_t{1} << std::countr_zero(lines_);
        const std::size_t line =
            (step * (2 * step + 1) * factor & (part - 1)) + (part == lines_ ? 0 : step % 3 * part);
        return narrow(line * lineWords);
    }

    template <class... Buffers>
    void inShortLaunches(Bench& bench, std::size_t items, const char* name, const Buffers&... buffers) const {
        for (std::size_t first = 0; first < lines_; first += linesInLaunch) {
            const std::size_t end = std::min(first + linesInLaunch, lines_);
            bench.step(protocol::Phase::Run);
            bench.run(bench.kernel(embedded::latency_cl, chaseDefines(), name, buffers..., narrow(lines_),
                                   narrow(first), narrow(end)),
                      std::min(items, end - first));
        }
    }

    std::size_t lines_;
    Buffer words_;
    std::size_t step_ = 0;
};

class Chase final : public Workload {
public:
    Chase(Bench& bench, std::size_t rounds, Cycle& cycle)
        : cycle_(cycle), loads_(rounds * loadsInRound), tally_(bench),
          kernel_(bench.kernel(embedded::latency_cl, chaseDefines(), "chase", cycle.words(), tally_, 0U,
                               narrow(rounds))) {}

    std::vector<Command> commands() override { return {{.launch = {&kernel_, {1}}}}; }
    Work work() const override { return {.operations = static_cast<double>(loads_)}; }

    // Each sample goes on where the last one ended, so that none finds its lines cached by the one before.
    void poison() override {
        tally_.reset();
        kernel_.setArgument(2, cycle_.position());
    }

    void verify() override { tally_.expect(cycle_.advance(loads_)); }

private:
    Cycle& cycle_;
    std::size_t loads_;
    Tally tally_;
    cl::Kernel kernel_;
};

std::vector<Point> latencyPoints(Bench& bench, const Case& /*job*/) {
    constexpr std::size_t smallest = 4 << 10;
    // A cycle takes longer to make than to measure, so the latest is kept through the steps of calibration.
    const auto latest = std::make_shared<std::optional<Cycle>>();
    std::vector<Point> all;
    const auto add = [&](std::size_t bytes) {
        const auto make = [latest, bytes](Bench& on, std::size_t rounds) -> std::unique_ptr<Workload> {
            if (!*latest || (*latest)->words().bytes != bytes)
                latest->emplace(on, bytes);
            return std::make_unique<Chase>(on, rounds, latest->value());
        };
        all.push_back({{{"bytes", whole(bytes)}}, {{{}, 1, mostRounds, make}}});
    };
    // GPUs have last caches of up to 256 MiB, and do not report them. A CPU goes no further than its own
    // cache requires, since the time then goes into missing the address-translation caches instead.
    const auto beyond =
        static_cast<std::size_t>(std::min<std::uint64_t>(bench.device().beyondCache(), largestReach));
    const std::size_t largest =
        std::min(reachOf(bench), bench.device().isGpu() ? largestReach : std::bit_ceil(beyond));
    for (std::size_t bytes = largest; bytes >= smallest; bytes /= 2) {
        add(bytes);
        if (bytes > smallest)
            add(bytes / 4 * 3);
    }
    if (largest < beyond && !all.empty())
        all.front().variants.front().marks.push_back(Mark::ReducedSize);
    return all;
}

} // namespace

Definition memoryLatency() {
    return {{.id = "memory.latency",
             .revision = 2,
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
