#include "worker/measure/point_runner.h"

#include "model/matrix_parameters.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/sampling/profiled_round_trip.h"
#include "worker/measure/trials/lanes.h"
#include "worker/measure/tuning/benchmark_sweep.h"
#include "worker/measure/tuning/tuning.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <thread>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t sustainedSamples = 400;
// By then a card has lowered its clock to what its power limit allows.
constexpr auto powerSettles = 400ms;
// And after this pause it no longer feels the launches before.
constexpr auto pauseBeforeBurst = 30ms;

Result withVariant(Result result, const Variant& variant) {
    result.parameters.insert(variant.parameters.begin(), variant.parameters.end());
    result.marks.insert(result.marks.end(), variant.marks.begin(), variant.marks.end());
    return result;
}

} // namespace

PointRunner::PointRunner(Bench& bench, const Definition& definition, const Case& job,
                         std::optional<protocol::Recipe> again)
    : bench_(bench), definition_(definition), job_(job), again_(std::move(again)),
      queues_(bench, definition.ownQueues > 1 ? QueueMode::multi(definition.ownQueues) : job.queue,
              definition.method == Method::Unobserved || definition.method == Method::Latency
                  ? Profiling::OffWithoutEvents
                  : Profiling::On) {
    if (definition.method == Method::ProfilingCost && !queues_.profiled())
        throw Unsupported("The driver refuses a queue with profiling.");
    if (definition.method == Method::ProfilingCost)
        reference_.emplace(bench, job.queue, Profiling::Off);
    else if (definition.method == Method::Latency && !queues_.records())
        reference_.emplace(bench, job.queue);
    else if (definition.benchmark.queueUse == QueueUse::Study && job.queue != QueueMode::inOrder())
        reference_.emplace(bench, QueueMode::inOrder());
}

void PointRunner::begin(const LocalSize& local, double progress) {
    inHand_.localSize = local;
    bench_.send(protocol::Measuring{failed(inHand_, ifWorkerDies(bench_, attempt_)),
                                    std::lerp(share_.low, share_.high, progress), bench_.unproven,
                                    hasFallback_});
}

bool PointRunner::clocked() const {
    // More load does not raise a clock that power holds down.
    return timer_ == Timer::Device && !sustainedToo_ &&
           definition_.benchmark.traits.limitedBy == Bottleneck::Device;
}

Effort PointRunner::effort() const {
    if (!inHand_.headline)
        return {.fewest = 5, .usual = 5, .longest = 25ms, .timer = timer_};
    // The rest are for one round. Later ones go by the timer that the first has judged.
    if (definition_.method == Method::Building)
        return {.fewest = 1, .timer = timer_};
    // Verdicts rest on the intervals of studies, and latencies are cheap to sample.
    if (reference_ || definition_.benchmark.queueUse == QueueUse::Study)
        return {.fewest = again_ ? 2U : 3U, .usual = 2, .longest = 40ms, .timer = timer_};
    // What a GPU does by itself differs less within a round than between two, so one batch is enough.
    if (again_ && clocked() && !bench_.device().isCpu())
        return {.fewest = 1, .timer = timer_};
    return {.fewest = again_ ? 1U : 3U, .usual = 2, .shortest = 4ms, .longest = 20ms, .timer = timer_};
}

Calibrated PointRunner::prepare(const Point& point) {
    CalibrationRequest request{
        .queues = reference_ ? &*reference_ : &queues_, .local = tuned_, .from = lastScale_ / 8};
    const std::size_t dimensions = definition_.benchmark.dimensions;
    if (!tuned_ && (job_.localSize.choice == LocalSizeChoice::Fixed ||
                    (job_.localSize.choice == LocalSizeChoice::Driver && dimensions > 0)))
        request.local = fitted(job_.localSize.size, dimensions);
    if (definition_.method == Method::Sustained || definition_.benchmark.queueUse == QueueUse::Study)
        request.stretch = 2;
    else if (sustainedToo_ || (!inHand_.headline && definition_.benchmark.axis))
        request.stretch = 0.4;

    Calibrated calibrated = fastestVariant(bench_, point, request, [&](const Variant& variant) {
        // Without a finding, the figure of a slower shape would pass for the device's best.
        const Status status = currentFailure(bench_).status;
        if (status == Status::Skipped || (status == Status::Failed && variant.dispensable))
            return;
        Result result = failed(withVariant(inHand_, variant),
                               reportCurrentFailure(bench_, "one kernel shape of " + job_.benchmark));
        result.headline = false;
        bench_.send(protocol::Measured{result});
    });
    // Neighbours on a curve take about as long as each other. Different kinds of work need not.
    lastScale_ = definition_.benchmark.axis ? calibrated.scale : 0;
    recipe_ = {.variant = static_cast<std::size_t>(calibrated.variant - point.variants.data()),
               .scale = calibrated.scale,
               .widening = bench_.experience.widening};
    adopt(calibrated);
    return calibrated;
}

void PointRunner::adopt(const Calibrated& calibrated) {
    inHand_ = withVariant(inHand_, *calibrated.variant);
    const bool shrunk = bench_.memoryShrunk() && calibrated.workload->work().bytes > 0;
    if (shrunk || calibrated.scale < calibrated.variant->wanted)
        inHand_.marks.push_back(Mark::ReducedSize);
    if (!calibrated.limits.kernel.name.empty())
        inHand_.kernel = calibrated.limits.kernel;
}

void PointRunner::repeat(const Point& point, const protocol::Recipe& recipe) {
    if (recipe.variant >= point.variants.size() || recipe.scale > point.variants[recipe.variant].largest)
        throw Unsupported("The buffers of its first round no longer fit.");
    recipe_ = recipe;
    timer_ = inHand_.timer = recipe.timer;
    bench_.experience.widening = recipe.widening;
    const Variant& variant = point.variants[recipe.variant];
    const Calibrated calibrated{&variant, recipe.scale, makeLanes(bench_, variant, recipe.scale)};
    adopt(calibrated);
    begin(recipe.localSize, 0.5);
    const Setup setup{calibrated.workload.get(), &queues_, recipe.localSize};
    if (definition_.method != Method::Building)
        warmUpAgain(bench_, setup, clocked() ? std::optional(recipe.batch) : std::nullopt);
    if (reference_)
        warmUpAgain(bench_, {setup.workload, &*reference_, setup.local});
    sampleAndSend(setup);
}

void PointRunner::measure(const Point& point, bool headline, Interval share) {
    share_ = share;
    hasFallback_ = point.hasFallback;
    sustainedToo_ = point.sustainedToo;
    const bool byEvents = definition_.method == Method::Rate || definition_.method == Method::Sustained;
    timer_ = byEvents ? point.timer : Timer::Host;
    const LocalSizeChoice choice = job_.localSize.choice;
    inHand_ = {.localSizeChoice =
                   choice == LocalSizeChoice::Sweep && !headline ? LocalSizeChoice::Auto : choice,
               .parameters = point.parameters,
               .headline = headline,
               .unit = definition_.benchmark.unit,
               .timer = timer_};
    if (job_.queue.outOfOrder && !bench_.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        inHand_.marks.push_back(Mark::Unadvertised);

    // A curve's later points are often too short to show what made its first one leave the device's timer.
    const auto curve = curveTimers_.find(textOf(point.parameters, definition_.benchmark.series));
    if (curve != curveTimers_.end() && curve->second == Timer::Host && timer_ == Timer::Device) {
        timer_ = inHand_.timer = Timer::Host;
        inHand_.marks.push_back(Mark::TimerDistrusted);
    }

    attempt_ = std::all_of(point.variants.begin(), point.variants.end(), std::mem_fn(&Variant::isAttempt));
    begin(tuned_.value_or(job_.localSize.size), 0);

    if (again_) {
        repeat(point, *again_);
        return;
    }
    Calibrated calibrated = prepare(point);
    if (definition_.benchmark.dimensions == 0) {
        // The user has no choice here, but the result still says what was launched.
        if (!calibrated.local.empty())
            inHand_.localSizeChoice = LocalSizeChoice::Auto;
        measureAt(calibrated, calibrated.local);
    } else if (choice == LocalSizeChoice::Fixed || choice == LocalSizeChoice::Driver) {
        measureAt(calibrated, fitted(job_.localSize.size, definition_.benchmark.dimensions));
    } else if (choice == LocalSizeChoice::Sweep && headline) {
        sweep(std::move(calibrated));
    } else if (!tuned_ && definition_.method != Method::Latency &&
               calibrated.limits.kernel.requiredSize.empty()) {
        tuned_ = fastestLocalSize(bench_, calibrated, queues_);
        measureAt(calibrated, *tuned_);
    } else {
        measureAt(calibrated, calibrated.local);
    }
}

void PointRunner::measureAt(const Calibrated& calibrated, const LocalSize& local) {
    const bool beyond = beyondKernelLimit(local, calibrated.limits);
    if (beyond)
        inHand_.marks.push_back(Mark::BeyondKernelLimit);
    begin(local, definition_.method == Method::Sustained ? 0 : 0.5);
    if (const std::string rule = brokenRule(local, calibrated.limits); !rule.empty())
        throw Unsupported(rule);
    const Setup setup{calibrated.workload.get(), &queues_, local};
    if (beyond)
        tryBeyondKernelLimit(bench_, setup, calibrated.limits);
    try {
        if (definition_.method != Method::Building && (inHand_.headline || local != calibrated.local))
            warmUp(bench_, setup);
    } catch (const cl::GroupRefused& refusal) {
        if (local == calibrated.local)
            throw;
        throw Unsupported(refusalReason(bench_, local, refusal));
    }
    sampleAndSend(setup);
    if (sustainedToo_ && !job_.headlineOnly)
        sampleSustained(setup);
}

void PointRunner::sampleSustained(const Setup& setup) {
    inHand_.headline = false;
    inHand_.parameters[std::string(loadParameter)] = std::string(sustainedLoad);
    begin(setup.local, 0.6);
    for (const auto start = Clock::now(); Clock::now() - start < powerSettles;)
        runTrial(bench_, setup);
    sampleAndSend(setup);
}

void PointRunner::sustain(Arm& arm) {
    const auto start = Clock::now();
    const Nanoseconds period = Nanoseconds(job_.duration) / sustainedSamples;
    std::size_t done = 0;
    // The device is kept busy throughout, and one trial in each period is kept.
    for (auto now = start; now - start < job_.duration || arm.trials.empty(); now = Clock::now()) {
        Trial trial = runTrial(bench_, arm.setup);
        ++done;
        if (now - start < period * static_cast<std::int64_t>(arm.trials.size()))
            continue;
        arm.trials.push_back(std::move(trial));
        arm.sustainedTrials = done;
        tellSamples(bench_, {&arm, 1});
        if (arm.trials.size() % 8 == 0)
            begin(arm.setup.local, static_cast<double>(arm.trials.size()) / sustainedSamples);
    }
}

void PointRunner::sampleAndSend(const Setup& setup) {
    std::vector<Arm> arms{{.setup = setup, .blank = inHand_}};
    if (reference_)
        arms.push_back({{setup.workload, &*reference_, setup.local}});
    if (sustainedToo_ && inHand_.headline)
        std::this_thread::sleep_for(pauseBeforeBurst);
    if (definition_.method == Method::Sustained)
        sustain(arms.front());
    else
        sampleUntilTight(bench_, arms, effort());
    for (const Arm& arm : arms) {
        if (arm.failure)
            std::rethrow_exception(arm.failure);
    }

    const bool costOfProfiling = definition_.method == Method::ProfilingCost;
    Result result = inHand_;
    summarise(bench_, arms.front(), timer_, result,
              reference_ && definition_.benchmark.queueUse == QueueUse::Study ? &arms.back() : nullptr);
    curveTimers_.try_emplace(textOf(result.parameters, definition_.benchmark.series), result.timer);
    recipe_.localSize = setup.local;
    recipe_.timer = result.timer;
    recipe_.batch = usualTime(bench_, arms.front());
    const bool roundsFollow = result.headline && definition_.method != Method::Sustained;
    bench_.send(protocol::Measured{result, roundsFollow ? std::optional(recipe_) : std::nullopt});
    if (costOfProfiling) {
        Result without = inHand_;
        without.headline = false;
        without.parameters["profiling"] = "off";
        summarise(bench_, arms.back(), Timer::Host, without);
        bench_.send(protocol::Measured{without});
    }
    if (definition_.method == Method::Latency && reference_) {
        for (Result& phase : profiledRoundTrip(bench_, arms.back(), inHand_))
            bench_.send(protocol::Measured{std::move(phase)});
    }
}

void PointRunner::sweep(Calibrated calibrated) {
    Renewable workload([&] { return makeLanes(bench_, *calibrated.variant, calibrated.scale); },
                       std::move(calibrated.workload));
    tuned_ = sweepLocalSizes(bench_, {calibrated, workload, recipe_, queues_, inHand_, definition_.benchmark,
                                      timer_, [&](const LocalSize& local, double progress) {
                                          // Sizes are announced one by one only once the headline is safe.
                                          inHand_.headline = inHand_.headline && local.empty();
                                          begin(local, progress);
                                      }});
}

} // namespace clgauge
