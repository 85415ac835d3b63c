#include "embedded/integrity_cl.h"
#include "rules/statistics.h"
#include "wording/memory_wording.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/memory/memory_claim.h"
#include "worker/measure/bench/checking.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <array>
#include <map>
#include <random>

namespace clgauge::benchmarks {
namespace {

/// A word is its address's own random bits, masked by `keep`, with the bits of `flip` inverted.
struct MemoryPattern {
    std::uint32_t keep = 0;
    std::uint32_t flip = 0;
};

// The first two find aliased addresses, and have each bit in both states. The others load neighbouring cells
// and lines alike, and then against each other.
constexpr auto memoryPatterns =
    std::to_array<MemoryPattern>({{~0U, 0}, {~0U, ~0U}, {0, 0}, {0, ~0U}, {0, 0x55555555}, {0, 0xaaaaaaaa}});

constexpr std::size_t mostBadWordsListed = 64;
constexpr std::size_t vectorsInItem = 64;
constexpr std::size_t bytesInItem = 16 * vectorsInItem;

class IntegrityCheck {
public:
    explicit IntegrityCheck(Bench& bench)
        : bench_(bench), defines_{{"TILE",
                                   bench.device().isCpu() ? 1 : std::int64_t{claimGrain / bytesInItem}},
                                  {"RUN", std::int64_t{vectorsInItem}},
                                  {"MOST_LISTED", std::int64_t{mostBadWordsListed}}},
          tally_(bench), report_(uploaded(bench, Report{})) {
        // Whatever these need on the device is there before it is full.
        const Buffer first{bench.context().buffer(claimGrain), claimGrain};
        write(first, 0, {});
        check(first, 0, {});
    }

    Result run() {
        claim_ = claimFreeMemory(bench_, [&](const Buffer& buffer) { write(buffer, 0, {}); });
        if (claim_.buffers.empty())
            throw Unsupported(claim_.sizes.bound == MemoryBound::Host
                                  ? "The host has no memory to spare."
                                  : "None of the device's memory is free.");
        badInBuffer_.resize(claim_.buffers.size());
        Result result{.headline = true, .timer = Timer::Host};
        result.work.bytes = 2 * static_cast<double>(claim_.sizes.checked);
        const auto start = Clock::now();
        for (const MemoryPattern& pattern : memoryPatterns) {
            bench_.send(protocol::Measuring{failed({.headline = true}, {Status::Cancelled}),
                                            static_cast<double>(result.samples.size() + 1) /
                                                (memoryPatterns.size() + 1.0)});
            const Nanoseconds began = Clock::now() - start;
            pass(pattern);
            const Nanoseconds ended = Clock::now() - start;
            result.samples.push_back(
                {.value = result.work.bytes / static_cast<double>((ended - began).count()),
                 .hostStart = began,
                 .hostEnd = ended});
        }
        result.memory = outcome();
        return result;
    }

private:
    using Report = std::array<std::uint32_t, 2 + 3 * mostBadWordsListed>;

    void launch(const char* name, const Buffer& buffer, std::size_t index, MemoryPattern pattern,
                const auto&... more) {
        const std::size_t items = buffer.bytes / bytesInItem;
        const auto key = static_cast<std::uint32_t>(seed_ + index * 0x7f4a7c15U);
        bench_.step(protocol::Phase::Run);
        bench_.run(bench_.kernel(embedded::integrity_cl, defines_, name, buffer,
                                 static_cast<std::uint32_t>(items), key, pattern.keep, pattern.flip, more...),
                   items);
    }

    void write(const Buffer& buffer, std::size_t index, MemoryPattern pattern) {
        launch("write_pattern", buffer, index, pattern);
    }

    /// Throws WrongOutput unless every word was looked at.
    Report check(const Buffer& buffer, std::size_t index, MemoryPattern pattern) {
        Report report{};
        tally_.reset();
        bench_.service().write(report_.get(), std::as_bytes(std::span(noReport_)));
        launch("check_pattern", buffer, index, pattern, report_, tally_);
        tally_.expect(static_cast<std::uint32_t>(buffer.bytes / bytesInItem));
        bench_.service().read(report_.get(), std::as_writable_bytes(std::span(report)));
        bench_.service().finish();
        if (report[0] > buffer.words() || report[1] > report[0] || (report[1] == 0) != (report[0] == 0))
            throw WrongOutput("The count of bad words is itself impossible.");
        return report;
    }

    // All is written before any is read, so that no cache answers, and buffers that share cells show.
    void pass(MemoryPattern pattern) {
        for (std::size_t index = 0; index < claim_.buffers.size(); ++index)
            write(claim_.buffers[index], index, pattern);
        std::uint64_t start = 0;
        for (std::size_t index = 0; index < claim_.buffers.size(); ++index) {
            const Report report = check(claim_.buffers[index], index, pattern);
            badInBuffer_[index] = std::max(badInBuffer_[index], report[0]);
            for (std::size_t place = 0; place < std::min<std::size_t>(report[1], mostBadWordsListed);
                 ++place) {
                const std::uint64_t address = start + std::uint64_t{4} * report[2 + 3 * place];
                listed_.try_emplace(address, BadWord{address, report[3 + 3 * place], report[4 + 3 * place]});
            }
            start += claim_.buffers[index].bytes;
        }
    }

    MemoryCheck outcome() const {
        MemoryCheck found = claim_.sizes;
        for (const std::uint32_t bad : badInBuffer_)
            found.badWords += bad;
        found.badWords = std::max<std::uint64_t>(found.badWords, listed_.size());
        for (const auto& [address, word] : listed_) {
            if (found.examples.size() < mostBadWordsListed)
                found.examples.push_back(word);
        }
        return found;
    }

    static constexpr Report noReport_{};

    Bench& bench_;
    Defines defines_;
    Tally tally_;
    Buffer report_;
    std::uint32_t seed_ = std::random_device()();
    MemoryClaim claim_;
    std::vector<std::uint32_t> badInBuffer_; ///< The most that one pattern found.
    std::map<std::uint64_t, BadWord> listed_;
};

Result checkIntegrity(Bench& bench) {
    Result result = IntegrityCheck(bench).run();
    if (result.memory->badWords == 0) {
        const Estimate rate = estimate(valuesOf(result.samples));
        result.value = rate.median;
        result.interval = rate.interval;
        return result;
    }
    const std::string reason = formatMemoryCheck(*result.memory) + '.';
    bench.report({.kind = "bad-memory",
                  .severity = Severity::Error,
                  .message = reason,
                  .advice =
                      "Go back to the standard clocks, let the device cool, and check again. If the fault "
                      "stays, distrust its results and replace it."});
    result.samples.clear();
    return failed(std::move(result), {Status::Wrong, reason});
}

} // namespace

Definition memoryIntegrity() {
    return {
        .benchmark = {.id = "memory.integrity",
                      .title = "Memory integrity",
                      .explanation =
                          "Writes six patterns over nearly all of the free memory and reads them back, to "
                          "find stuck bits and aliased addresses. The figure is only the pace of the check.",
                      .unit = "GB/s",
                      .suite = Suite::OnRequest,
                      .queueUse = QueueUse::InOrderOnly,
                      .traits = {BenchmarkGroup::Memory, Role::Integrity, Bottleneck::Host}},
        .check = checkIntegrity};
}

} // namespace clgauge::benchmarks
