#include "worker/user/user_final.h"

#include "kernel/search/contest.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "worker/measure/sampling/figures.h"
#include "worker/user/entrant.h"
#include "worker/user/screening.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

class UserFinal {
public:
    UserFinal(UserStage& stage, const protocol::KernelTask& task)
        : stage_(stage), bench_(stage.bench()), task_(task) {}

    void run(const KeptPrograms& programs) {
        for (const protocol::Finalist& finalist : task_.finalists)
            enter(finalist, programs);
        if (const std::vector<Runner*> first = running(); !first.empty()) {
            warmUp(bench_, first.front()->arm.setup);
            race();
        }
        stage_.sendAnswers(task_);
        std::vector<Result> results = resultsBy(Timer::Device);
        // Only figures of one timer can be set against each other.
        if (std::ranges::any_of(results, [](const Result& result) { return result.timer == Timer::Host; }))
            results = resultsBy(Timer::Host);
        for (Result& result : results)
            bench_.send(protocol::Measured{std::move(result)});
    }

private:
    struct Program {
        Program(UserStage& stage, const KeptProgram& kept) : entrant(stage, kept) {}

        Entrant entrant;
        std::unique_ptr<Workload> workload;
    };

    struct Runner {
        const protocol::Finalist& finalist;
        const Program* program = nullptr; ///< Null where there was no room.
        Arm arm;
        std::vector<Sample> samples;
        bool behind = false;
    };

    bool ofVersions() const {
        return std::ranges::any_of(task_.finalists,
                                   [](const auto& finalist) { return finalist.program.old; });
    }

    Nanoseconds patience() const { return task_.patience.value_or(task_.limit ? 30s : 10s); }

    // Programs whose arguments differ have buffers of their own.
    bool takeRoomFor(const Entrant& entrant) {
        const auto texts = mapped(entrant.kernel().rules.arguments().list,
                                  [](const BoundArgument& argument) { return argument.text; });
        if (!layouts_.contains(texts) && !layouts_.empty() && bytes_ + entrant.bytes() > bench_.mostMemory())
            return false;
        bytes_ += layouts_.insert(texts).second ? entrant.bytes() : 0;
        return true;
    }

    void enter(const protocol::Finalist& finalist, const KeptPrograms& programs) {
        Runner& runner = runners_.emplace_back(Runner{finalist});
        const KeptProgram* kept = programs.find(finalist.program);
        if (!kept)
            throw InputError("The worker has not built a finalist.");
        Program& program = programs_.try_emplace(finalist.program, stage_, *kept).first->second;
        if (!program.workload && takeRoomFor(program.entrant))
            program.workload = program.entrant.makeWorkload();
        if (!program.workload)
            return;
        runner.program = &program;
        runner.arm.setup = {program.workload.get(), &stage_.queues(), finalist.localSize.size};
        // A CPU driver compiles during the first launch.
        sampleRound(bench_, {&runner.arm, 1});
        runner.arm.trials.clear();
    }

    std::vector<Runner*> running() {
        std::vector<Runner*> found;
        for (Runner& runner : runners_) {
            if (runner.program && !runner.arm.failure && !runner.behind)
                found.push_back(&runner);
        }
        return found;
    }

    // Forwards and then backwards, from another start each time, so that a steady drift favours none.
    void takeTurn(std::uint32_t round) {
        std::vector<Runner*> order = running();
        if (order.empty())
            return;
        std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(turns_ / 2 % order.size()),
                    order.end());
        if (turns_++ % 2 == 1)
            std::ranges::reverse(order);
        for (Runner* runner : order) {
            Arm& arm = runner->arm;
            arm.round = round;
            sampleRound(bench_, {&arm, 1});
            // The figure leaves out a launch whose timestamps are impossible, and so must the decision.
            if (!arm.failure &&
                (bench_.experience.timerTrusted != true || isTimedByDevice(bench_, arm.trials.back())))
                runner->samples.emplace_back(launchSampleOf(bench_, arm, arm.trials.back())).round = round;
        }
    }

    void race() {
        // Rounds grow, since a long race is a noisy one, whose rounds need more turns to be steady.
        constexpr std::uint32_t mostRoundsOfRace = 100;
        constexpr std::uint32_t fewestRounds = 8;
        const auto raceStart = Clock::now();
        auto nextNews = raceStart;
        std::uint32_t nextLook = fewestRounds;
        for (std::uint32_t round = 0; round < mostRoundsOfRace; ++round) {
            const auto roundStart = Clock::now();
            const std::size_t mostTurns = ofVersions() ? 8 + round / 4 * 2 : 4;
            for (std::size_t turn = 0;
                 turn == 0 || (turn < mostTurns && Clock::now() - roundStart < patience() / 40); ++turn)
                takeTurn(round);
            const auto now = Clock::now();
            const double spent =
                std::chrono::duration<double>(now - start_ + (now - roundStart)) / patience();
            // A budget is kept even where that leaves too few rounds to judge.
            if (running().empty() || (spent >= 1 && (task_.patience || round >= 3)))
                return;
            if (now >= nextNews) {
                bench_.send(protocol::Measuring{failed({}, {Status::Cancelled}), std::min(spent, 1.0)});
                nextNews = now + 250ms;
            }
            if (std::ranges::any_of(running(), [](const Runner* runner) { return runner->samples.empty(); }))
                continue;
            if (!ofVersions() && round >= 3)
                leaveBehind();
            if (round + 1 >= nextLook) {
                if (ofVersions() ? duelIsSettled(now - raceStart) : raceIsSettled(now - raceStart))
                    return;
                nextLook += nextLook / 3;
            }
        }
    }

    static std::vector<TurnSamples> samplesOf(const std::vector<Runner*>& runners) {
        return mapped(runners, [](const Runner* runner) { return TurnSamples(runner->samples); });
    }

    void leaveBehind() {
        const std::vector<Runner*> field = running();
        const Runner& leader = *field[leaderAmong(samplesOf(field))];
        for (Runner* runner : field)
            runner->behind = outpaces(leader.samples, runner->samples, clearGain);
    }

    static bool isNarrow(const Ratio& ratio, double width) {
        return ratio.widest.high < (1 + width) * ratio.widest.low;
    }

    bool raceIsSettled(Clock::duration spent) {
        const std::vector<Runner*> field = running();
        const Runner& leader = *field[leaderAmong(samplesOf(field))];
        return spent > 3s || std::ranges::all_of(field, [&](const Runner* runner) {
                   return outpaces(leader.samples, runner->samples) ||
                          isNarrow(ratioInTurns(leader.samples, runner->samples), leastRealGain);
               });
    }

    bool duelIsSettled(Clock::duration spent) {
        std::vector<Runner*> newer;
        std::vector<Runner*> older;
        for (Runner* runner : running())
            (runner->finalist.program.old ? older : newer).push_back(runner);
        if (newer.empty() || older.empty())
            return true;
        const Ratio ratio = duelBetween(samplesOf(newer), samplesOf(older)).ratio;
        if (!task_.limit)
            return isNarrow(ratio, leastRealGain) || spent > 3s;
        // Every look is another chance for a small loss to slip by, so an early pass has to be a clear one.
        const GateOutcome outcome = judgeLoss(ratio, *task_.limit, true);
        return outcome == GateOutcome::Slower ||
               (outcome == GateOutcome::Passed &&
                (lossOf(ratio.widest.low, true) <= *task_.limit || isNarrow(ratio, leastRealGain / 4)));
    }

    std::vector<Result> resultsBy(Timer timer) {
        return mapped(runners_, [&](const Runner& runner) {
            if (!runner.program)
                return failed({}, {Status::Skipped});
            const Entrant& entrant = runner.program->entrant;
            const Result blank =
                entrant.blankAt(runner.finalist.localSize.size, runner.finalist.localSize.choice);
            try {
                if (runner.arm.failure)
                    std::rethrow_exception(runner.arm.failure);
                Result result = blank;
                summarise(bench_, runner.arm, timer, result);
                if (timer == Timer::Host)
                    result.marks.push_back(Mark::TimerDistrusted);
                entrant.complete(result);
                return result;
            } catch (const std::runtime_error&) {
                return failed(blank, currentUserFailure(bench_, blank.kernel->name));
            }
        });
    }

    UserStage& stage_;
    Bench& bench_;
    const protocol::KernelTask& task_;
    Clock::time_point start_ = Clock::now();
    std::map<protocol::ProgramKey, Program> programs_;
    std::deque<Runner> runners_;
    std::set<std::vector<std::string>> layouts_;
    std::uint64_t bytes_ = 0;
    std::size_t turns_ = 0;
};

} // namespace

void timeFinalists(UserStage& stage, const protocol::KernelTask& task, const KeptPrograms& programs) {
    UserFinal(stage, task).run(programs);
}

} // namespace clgauge
