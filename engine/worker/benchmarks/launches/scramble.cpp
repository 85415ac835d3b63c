// Two benchmarks of the work around a kernel: compiling it, and feeding it from the host.

#include "embedded/scramble_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/transfer/host_memory.h"
#include "worker/benchmarks/transfer/routes.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/trials/spin.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <span>
#include <utility>

namespace clgauge::benchmarks {
namespace {

Defines definesFor(std::size_t steps, std::uint32_t salt) {
    return {{"STEPS", whole(steps)}, {"SALT", fmt::format("{}u", salt)}};
}

Pattern scrambled(const Pattern& data, std::size_t steps, std::uint32_t salt) {
    return {data.period(), [&](std::size_t at) { return spun(data[at] + salt, steps); }};
}

class Build final : public Workload {
public:
    Build(Bench& bench, std::size_t /*scale*/) : bench_(bench), input_(uploaded(bench, data_.table())) {}

    // Some drivers put off most of the compiling until the first launch, so that counts too.
    std::vector<Command> commands() override {
        return {{.enqueue = [this](const cl::Queue& queue, cl_event) {
            kernel_.emplace(program_.emplace(bench_.context(), source_), "scramble");
            kernel_->setArguments(input_, output_.value(), 1U);
            return queue.launch(*kernel_, {1}, {1});
        }}};
    }

    Work work() const override { return {.operations = 1}; }

    // A salt that no earlier run has used keeps the driver's cache out of it.
    void poison() override {
        const std::uint32_t salt = std::random_device()();
        source_ = Bench::assemble(embedded::scramble_cl, definesFor(steps, salt));
        kernel_.reset();
        program_.reset();
        output_.emplace(bench_, input_.bytes, scrambled(data_, steps, salt)).poison();
        bench_.step(protocol::Phase::Build);
    }

    void verify() override { output_.value().verify(); }

private:
    static constexpr std::size_t steps = 64;

    Bench& bench_;
    Pattern data_{4, [](std::size_t) { return randomWord(); }};
    Buffer input_;
    std::string source_;
    std::optional<CheckedBuffer> output_;
    std::optional<cl::Program> program_;
    std::optional<cl::Kernel> kernel_;
};

// The scale is the number of bytes in a chunk. Each returns to where it came from, since pinning memory is
// slow.
class Pipeline final : public Workload {
public:
    Pipeline(Bench& bench, std::size_t bytes, std::size_t chunks)
        : bytes_(bytes), steps_(bench.device().isCpu() ? 16 : 256), host_(bench, bytes * chunks, true) {
        while (chunks_.size() < chunks) {
            Buffer in = bench.buffer(bytes);
            Buffer out = bench.buffer(bytes);
            cl::Kernel kernel = bench.kernel(embedded::scramble_cl, definesFor(steps_, 0), "scramble", in,
                                             out, narrow(bytes / 16));
            chunks_.push_back({std::move(in), std::move(out), std::move(kernel)});
        }
    }

    std::vector<Command> commands() override {
        std::vector<Command> all;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            const Chunk& chunk = chunks_[index];
            const auto part = std::as_writable_bytes(host_.words()).subspan(index * bytes_, bytes_);
            all.push_back({.enqueue =
                               [&chunk, part](const cl::Queue& queue, cl_event after) {
                                   return queue.write(chunk.in.get(), part, after);
                               },
                           .kind = CommandKind::Upload,
                           .type = CL_COMMAND_WRITE_BUFFER,
                           .stream = index});
            all.push_back(
                {.launch = {&chunk.kernel, {bytes_ / 16}}, .stream = index, .after = all.size() - 1});
            all.push_back({.enqueue =
                               [&chunk, part](const cl::Queue& queue, cl_event after) {
                                   return queue.read(chunk.out.get(), part, after);
                               },
                           .kind = CommandKind::Download,
                           .type = CL_COMMAND_READ_BUFFER,
                           .stream = index,
                           .after = all.size() - 1});
        }
        return all;
    }

    Work work() const override { return {.bytes = static_cast<double>(bytes_ * chunks_.size())}; }

    // One sample's output is the next one's input, which makes all that it left wrong, at every stage. So new
    // data is needed only at first, and after a sample that broke off.
    void poison() override {
        if (std::exchange(verified_, false))
            return;
        data_ = Pattern::random();
        data_.fill(host_.words());
    }

    void verify() override {
        data_ = scrambled(data_, steps_, 0);
        if (!data_.matches(host_.words()))
            throw WrongOutput("What came back from the pipeline is not what it should have computed.");
        verified_ = true;
    }

private:
    struct Chunk {
        Buffer in;
        Buffer out;
        cl::Kernel kernel;
    };

    std::size_t bytes_;
    std::size_t steps_;
    Pattern data_ = Pattern::random();
    bool verified_ = false;
    HostMemory host_;
    std::vector<Chunk> chunks_;
};

} // namespace

Definition launchBuild() {
    return {{.id = "launch.build",
             .title = "Build time",
             .explanation = "The time from a small kernel's source to the end of its first launch, with the "
                            "driver's cache defeated. "
                            "Every new kernel or changed option costs at least this.",
             .unit = "ms",
             .lowerIsBetter = true,
             .queueUse = QueueUse::InOrderOnly,
             .traits = {.group = BenchmarkGroup::Launch, .limitedBy = Bottleneck::Host}},
            [](Bench&, const Case&) -> std::vector<Point> {
                return {{{}, {{.make = maker<Build>()}}}};
            },
            Method::Building};
}

Definition queuePipeline() {
    return {{.id = "queue.pipeline",
             .revision = 2,
             .title = "Pipeline",
             .explanation = "Chunks of data are each uploaded, processed and downloaded, with events between "
                            "the stages, and the data counts once. "
                            "A queue mode gains where one chunk's copies overlap another's kernel.",
             .unit = "GB/s",
             .queueUse = QueueUse::Study,
             .traits = {BenchmarkGroup::Queue, Role::Pipeline, Bottleneck::Host}},
            [](Bench& bench, const Case& job) -> std::vector<Point> {
                for (const CommandKind direction : {CommandKind::Upload, CommandKind::Download})
                    judgeRouteTimer(bench, HostKind::Pinned, direction);
                const std::size_t chunks = std::max<std::size_t>(16, job.queue.queues);
                // PCIe 5 carries 2 MiB in the time that a host takes to enqueue a chunk's three commands.
                const std::size_t usual = bench.device().sharesHostMemory() ? 2 << 20 : 4 << 20;
                const std::size_t most = std::min(bench.largestBuffer(4 * chunks), usual);
                // Where commands are slow to start, tiny chunks would reach the target time by that alone.
                return {{{},
                         {{.parameters = {{"chunks", whole(chunks)}},
                           .smallest = 16,
                           .largest = most,
                           .make = maker<Pipeline>(chunks),
                           .wanted = most}}}};
            }};
}

} // namespace clgauge::benchmarks
