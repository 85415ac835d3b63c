#include "embedded/launch_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t mostLaunches = 1024;

// The scale is the number of launches. The host waits after every `batch` of them.
class Launches final : public Workload {
public:
    Launches(Bench& bench, std::size_t count, std::size_t batch)
        : bench_(bench), batch_(batch), marks_(count), buffer_(uploaded(bench, marks_)),
          kernel_(bench.kernel(embedded::launch_cl, {}, "touch", buffer_, salt_)) {}

    std::vector<Command> commands() override {
        std::vector<Command> all;
        for (std::size_t index = 0; index < marks_.size(); ++index)
            all.push_back({.launch = {&kernel_, {1}, index}, .waited = (index + 1) % batch_ == 0});
        return all;
    }

    Work work() const override { return {.operations = static_cast<double>(marks_.size())}; }

    // A new salt makes every mark that is there wrong, with no transfer that a launch could then wait for.
    void poison() override {
        salt_ = randomWord();
        kernel_.setArgument(1, salt_);
    }

    void verify() override {
        bench_.service().read(buffer_.get(), std::as_writable_bytes(std::span(marks_)));
        bench_.service().finish();
        for (std::size_t index = 0; index < marks_.size(); ++index) {
            if (marks_[index] != narrow(index) + salt_)
                throw WrongOutput("A launch left no output.");
        }
    }

private:
    Bench& bench_;
    std::size_t batch_;
    cl_uint salt_ = 0;
    std::vector<std::uint32_t> marks_;
    Buffer buffer_;
    cl::Kernel kernel_;
};

Variant launches(const Bench& bench, std::size_t fewest, std::size_t batch) {
    return {{}, fewest, std::max(fewest, mostLaunches / bench.lanes()), maker<Launches>(batch)};
}

} // namespace

Definition launchLatency() {
    return {{.id = "launch.latency",
             .revision = 2,
             .title = "Launch latency",
             .explanation = "The round trip of a near-empty kernel, from the enqueue call until the host "
                            "knows that it has ended, on a queue without profiling. "
                            "The profiled round trip takes turns with it, and its events split it into the "
                            "time queued, submitted and running.",
             .unit = "us",
             .lowerIsBetter = true,
             .suite = Suite::Quick,
             .dimensions = 1,
             .series = "phase",
             .traits = {BenchmarkGroup::Launch, Role::RoundTrip, Bottleneck::Host}},
            [](Bench&, const Case&) -> std::vector<Point> {
                return {{{{"phase", "round trip"}}, {{.make = maker<Launches>(mostLaunches)}}}};
            },
            Method::Latency};
}

Definition launchRate() {
    return {
        {.id = "launch.rate",
         .title = "Launch rate",
         .explanation =
             "How many near-empty kernels finish each second when the host enqueues them without waiting. "
             "Kernels shorter than one over this rate leave the device idle.",
         .unit = "launches/s",
         .suite = Suite::Quick,
         .traits = {.group = BenchmarkGroup::Launch, .limitedBy = Bottleneck::Host}},
        [](Bench& bench, const Case&) -> std::vector<Point> {
            return {{{}, {launches(bench, 8, mostLaunches)}}};
        },
        Method::Unobserved};
}

Definition queueBatching() {
    return {{.id = "queue.batching",
             .title = "Batching",
             .explanation = "The time of a near-empty launch against how many are enqueued between waits, "
                            "with the largest batch as the headline. "
                            "A batch of one is what waiting after every launch costs.",
             .unit = "us",
             .lowerIsBetter = true,
             .axis = Axis{"batch", "Launches between waits", "launches"},
             .traits = {BenchmarkGroup::Queue, Role::Batching, Bottleneck::Host}},
            [](Bench& bench, const Case&) {
                std::vector<Point> points;
                for (std::size_t batch = 256; batch >= 1; batch /= 2)
                    points.push_back({{{"batch", whole(batch)}},
                                      {launches(bench, std::max<std::size_t>(batch, 16), batch)}});
                return points;
            },
            Method::Unobserved};
}

Definition queueProfiling() {
    return {{.id = "queue.profiling",
             .title = "Cost of profiling",
             .explanation = "The time of a near-empty launch in a long batch, on a queue with profiling (the "
                            "headline) and on one without. "
                            "The two take turns on the host's clock, and the difference is what "
                            "CL_QUEUE_PROFILING_ENABLE costs.",
             .unit = "us",
             .lowerIsBetter = true,
             .queueUse = QueueUse::InOrderOnly,
             .series = "profiling",
             .traits = {BenchmarkGroup::Queue, Role::ProfilingCost, Bottleneck::Host}},
            [](Bench& bench, const Case&) -> std::vector<Point> {
                return {{{{"profiling", "on"}}, {launches(bench, 8, mostLaunches)}}};
            },
            Method::ProfilingCost};
}

} // namespace clgauge::benchmarks
