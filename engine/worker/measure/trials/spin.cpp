#include "worker/measure/trials/spin.h"

#include "embedded/spin_cl.h"
#include "worker/measure/bench/checking.h"

#include <deque>

namespace clgauge {
namespace {

constexpr cl_uint spinners = 4;
constexpr std::size_t stepsInRound = 32;
constexpr double operationsInStep = 4;

class Spin final : public Workload {
public:
    Spin(Bench& bench, std::size_t rounds, std::size_t kernels) : rounds_(rounds) {
        const Pattern seeds(spinners, [](std::size_t) { return randomWord(); });
        const Pattern expected(spinners,
                               [&](std::size_t item) { return spun(seeds[item], rounds * stepsInRound); });
        while (kernels_.size() < kernels) {
            inputs_.push_back(uploaded(bench, seeds.table()));
            outputs_.emplace_back(bench, spinners * sizeof(cl_uint), expected);
            kernels_.push_back(bench.kernel(embedded::spin_cl, {}, "spin", inputs_.back(), outputs_.back(),
                                            spinners, static_cast<cl_uint>(rounds)));
        }
    }

    std::vector<Command> commands() override {
        std::vector<Command> commands;
        for (const cl::Kernel& kernel : kernels_)
            commands.push_back({.launch = {&kernel, {spinners}}, .stream = commands.size()});
        return commands;
    }

    Work work() const override {
        return {.operations = operationsInStep *
                              static_cast<double>(kernels_.size() * spinners * rounds_ * stepsInRound)};
    }

    void poison() override {
        for (CheckedBuffer& output : outputs_)
            output.poison();
    }

    void verify() override {
        for (CheckedBuffer& output : outputs_)
            output.verify();
    }

private:
    std::size_t rounds_;
    std::vector<Buffer> inputs_;
    std::deque<CheckedBuffer> outputs_;
    std::vector<cl::Kernel> kernels_;
};

} // namespace

Variant spinning(std::size_t kernels) {
    return {{{"kernels", static_cast<std::int64_t>(kernels)}}, 1, mostRounds, maker<Spin>(kernels)};
}

std::uint32_t spun(std::uint32_t x, std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step)
        x = x * (2 * x + 1) + 1;
    return x;
}

} // namespace clgauge
