#include "worker/measure/trials/lanes.h"

namespace clgauge {
namespace {

class Lanes final : public Workload {
public:
    explicit Lanes(std::vector<std::unique_ptr<Workload>> lanes) : lanes_(std::move(lanes)) {}

    void useLocalSize(const LocalSize& size) override {
        for (const auto& lane : lanes_)
            lane->useLocalSize(size);
    }

    // Taking turns, so that no queue sits empty while the host fills another.
    std::vector<Command> commands() override {
        const std::size_t count = lanes_.size();
        std::vector<Command> all;
        for (std::size_t lane = 0; lane < count; ++lane) {
            std::vector<Command> own = lanes_[lane]->commands();
            all.resize(own.size() * count);
            for (std::size_t index = 0; index < own.size(); ++index) {
                Command& command = all[index * count + lane] = std::move(own[index]);
                command.stream = lane;
                command.waited = command.waited && lane + 1 == count;
                if (command.after)
                    command.after = *command.after * count + lane;
            }
        }
        return all;
    }

    Work work() const override {
        const Work one = lanes_.front()->work();
        const auto count = static_cast<double>(lanes_.size());
        return {one.operations * count, one.bytes * count};
    }

    void poison() override {
        for (const auto& lane : lanes_)
            lane->poison();
    }

    void verify() override {
        for (const auto& lane : lanes_)
            lane->verify();
    }

private:
    std::vector<std::unique_ptr<Workload>> lanes_;
};

} // namespace

std::size_t lanesOf(QueueMode mode) {
    constexpr std::size_t outOfOrderLanes = 4;
    return mode.outOfOrder ? outOfOrderLanes : mode.queues;
}

std::unique_ptr<Workload> sideBySide(std::vector<std::unique_ptr<Workload>> lanes) {
    return lanes.size() == 1 ? std::move(lanes.front()) : std::make_unique<Lanes>(std::move(lanes));
}

std::unique_ptr<Workload> makeLanes(Bench& bench, const Variant& variant, std::size_t scale) {
    std::vector<std::unique_ptr<Workload>> lanes;
    for (std::size_t lane = 0; lane < bench.lanes(); ++lane) {
        bench.step(protocol::Phase::Run);
        lanes.push_back(variant.make(bench, scale));
    }
    return sideBySide(std::move(lanes));
}

} // namespace clgauge
