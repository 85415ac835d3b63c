#include "worker/user/user_stage.h"

#include "worker/measure/trials/lanes.h"

#include <set>

namespace clgauge {

UserStage::UserStage(Bench& bench, const protocol::KernelTask& task)
    : bench_(bench), mode_(task.queue), setup_(task.setup), shelves_(lanesOf(task.queue)) {
    bench_.setLanes(shelves_.size());
    queues_.emplace(bench_, mode_);
    watch_.emplace(bench_, setup_);
}

void UserStage::beginTask() {
    // Each new output is held against all of them, and each task lists them all.
    constexpr std::size_t mostAnswers = 16;
    bench_.setLanes(shelves_.size());
    watch_->forgetLaunches();
    if (watch_->answers().all().size() > mostAnswers) {
        watch_.emplace(bench_, setup_);
        answersSent_ = 0;
    }
}

void UserStage::renewBuffers() {
    shelves_.assign(shelves_.size(), {});
}

const ColdStart& UserStage::coldStart(std::uint64_t room) {
    return coldStart_ ? *coldStart_ : coldStart_.emplace(bench_, room);
}

void UserStage::sendAnswers(const protocol::KernelTask& task) {
    const Answers& answers = watch_->answers();
    std::set<std::uint64_t> known(task.knownBlocks.begin(), task.knownBlocks.end());
    for (; answersSent_ < answers.all().size(); ++answersSent_) {
        for (const OutputBuffer& buffer : answers.all()[answersSent_]) {
            for (const std::uint64_t digest : buffer.blocks) {
                bench_.step(protocol::Phase::Run);
                const auto block = answers.stored().find(digest);
                if (block != answers.stored().end() && known.insert(digest).second)
                    bench_.send(protocol::OutputBlock{digest, block->second});
            }
        }
    }
    for (const KernelOutput& output : answers.all()) {
        bench_.send(protocol::Step{protocol::Phase::Run});
        bench_.send(protocol::OutputListed{output});
    }
}

} // namespace clgauge
