#include "worker/measure/bench/checking.h"

#include "embedded/pattern_cl.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace clgauge {
namespace {

constexpr std::size_t vectorBytes = 16;
// Keeps a large buffer's launch wide and short, however few compute units the device reports.
constexpr std::size_t longestRun = 512;

// How the work-items of pattern.cl share a buffer. They are few, since each has a count to read back.
class Walk {
public:
    Walk(const DeviceFacts& device, const Buffer& buffer)
        : tile_(device.isCpu() ? 1 : 256), count_(buffer.bytes / vectorBytes),
          run_(std::clamp<std::size_t>(count_ / (device.computeUnits() * 1024), device.isCpu() ? 256 : 16,
                                       longestRun)) {}

    std::size_t items() const { return (count_ + tile_ * run_ - 1) / (tile_ * run_) * tile_; }

    template <class... Arguments>
    void run(Bench& bench, const char* name, const Buffer& buffer, const Buffer& table,
             const Arguments&... more) const {
        bench.run(bench.kernel(embedded::pattern_cl, {{"TILE", static_cast<std::int64_t>(tile_)}}, name,
                               buffer, static_cast<cl_uint>(count_), static_cast<cl_uint>(run_), table,
                               static_cast<cl_uint>(table.bytes / vectorBytes), more...),
                  items());
    }

private:
    std::size_t tile_;
    std::size_t count_;
    std::size_t run_;
};

} // namespace

Tally::Tally(Bench& bench, std::size_t slots)
    : bench_(bench), buffer_(bench.buffer(slots * sizeof(std::uint32_t))), words_(slots) {}

void Tally::reset() {
    start_ = randomWord();
    std::fill(words_.begin(), words_.end(), 0);
    words_.front() = start_;
    bench_.service().write(get(), std::as_bytes(std::span(words_)));
    bench_.service().finish();
}

std::uint32_t Tally::total() {
    words_.front() = randomWord();
    bench_.service().read(get(), std::as_writable_bytes(std::span(words_)));
    bench_.service().finish();
    return std::accumulate(words_.begin(), words_.end(), 0U - start_);
}

void Tally::expect(std::uint32_t sum) {
    const std::uint32_t found = total();
    if (found != sum)
        throw WrongOutput(found == 0 ? "The kernel left no output."
                                     : "The checksum of the kernel's work is not the expected one.");
}

DevicePattern::DevicePattern(Bench& bench, const Pattern& pattern)
    : bench_(bench), table_(uploaded(bench, pattern.table())) {}

void DevicePattern::fill(const Buffer& buffer) {
    Walk(bench_.device(), buffer).run(bench_, "fill", buffer, table_);
}

void DevicePattern::expectIn(const Buffer& buffer) {
    const Walk walk(bench_.device(), buffer);
    if (!tally_ || tally_->slots() != walk.items())
        tally_.emplace(bench_, walk.items());
    tally_->reset();
    walk.run(bench_, "compare", buffer, table_, *tally_);
    const std::uint32_t agreeing = tally_->total();
    if (agreeing == 0 || agreeing > buffer.words())
        throw WrongOutput("No part of the output is as expected.");
    if (agreeing < buffer.words())
        throw WrongOutput(fmt::format("Only {} of the output's {} words lie in parts that are as expected.",
                                      agreeing, buffer.words()));
}

CheckedBuffer::CheckedBuffer(Bench& bench, std::size_t bytes, const Pattern& expected)
    : buffer_(bench.buffer(bytes)), poison_(bench, Pattern::constant(Pattern::poisonWord)),
      expected_(bench, expected) {}

Buffer filledBuffer(Bench& bench, std::size_t bytes, const Pattern& pattern) {
    Buffer buffer = bench.buffer(bytes);
    DevicePattern(bench, pattern).fill(buffer);
    return buffer;
}

Buffer uploaded(Bench& bench, std::span<const std::uint32_t> words) {
    Buffer buffer = bench.buffer(words.size_bytes());
    bench.service().write(buffer.get(), std::as_bytes(words));
    bench.service().finish();
    return buffer;
}

std::size_t reachOf(Bench& bench) {
    const std::size_t most = std::min(bench.largestBuffer(1), largestReach);
    if (!bench.experience.reach) {
        DevicePattern pattern(bench, Pattern::random());
        std::size_t bytes = std::size_t{1} << 14;
        for (; bytes < most; bytes *= 4) {
            const Buffer buffer = bench.buffer(bytes);
            // The first launch also pays for allocating and compiling, and any one may be held up.
            constexpr auto limit = std::chrono::milliseconds(12);
            bool quick = false;
            for (int attempt = 0; attempt < 3 && !quick; ++attempt) {
                bench.step(protocol::Phase::Run);
                const auto start = Clock::now();
                pattern.fill(buffer);
                quick = Clock::now() - start < limit;
            }
            if (!quick)
                break;
        }
        bench.experience.reach = bytes;
    }
    return std::min(*bench.experience.reach, most);
}

} // namespace clgauge
