#pragma once

#include "worker/measure/trials/workload.h"

#include <functional>
#include <memory>

namespace clgauge {

/// A workload that keeps its address while its buffers are exchanged for fresh ones.
class Renewable final : public Workload {
public:
    using Make = std::function<std::unique_ptr<Workload>()>;

    /// Starts with `first`, if there is one.
    explicit Renewable(Make make, std::unique_ptr<Workload> first = nullptr)
        : make_(std::move(make)), inner_(first ? std::move(first) : make_()) {}

    /// Throws what making it throws, and is of no use after that.
    void renew() {
        // Two at once would not fit the memory that a run may use.
        inner_.reset();
        inner_ = make_();
    }

    void useLocalSize(const LocalSize& size) override { inner_->useLocalSize(size); }
    std::vector<Command> commands() override { return inner_->commands(); }
    Work work() const override { return inner_->work(); }
    void poison() override { inner_->poison(); }
    void verify() override { inner_->verify(); }

private:
    Make make_;
    std::unique_ptr<Workload> inner_;
};

} // namespace clgauge
