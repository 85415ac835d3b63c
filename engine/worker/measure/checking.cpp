#include "worker/measure/checking.h"

#include "embedded/pattern_cl.h"
#include "worker/measure/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace clgauge {
namespace {

constexpr std::size_t vectorBytes = 16;

template <class... Arguments>
void walk(Bench& bench, const char* name, const Buffer& buffer, const Buffer& table,
          const Arguments&... more) {
    const std::int64_t tile = bench.device().isCpu() ? 1 : 256;
    const std::int64_t run = bench.device().isCpu() ? 256 : 32;
    const std::size_t count = buffer.bytes / vectorBytes;
    const auto block = static_cast<std::size_t>(tile * run);
    bench.run(bench.kernel(embedded::pattern_cl, {{"TILE", tile}, {"RUN", run}}, name, buffer,
                           static_cast<cl_uint>(count), table,
                           static_cast<cl_uint>(table.bytes / vectorBytes), more...),
              (count + block - 1) / block * static_cast<std::size_t>(tile));
}

} // namespace

Tally::Tally(Bench& bench)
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
    : bench_(bench), table_(uploaded(bench, pattern.table())), tally_(bench) {}

void DevicePattern::fill(const Buffer& buffer) {
    walk(bench_, "fill", buffer, table_);
}

void DevicePattern::expectIn(const Buffer& buffer) {
    tally_.reset();
    walk(bench_, "compare", buffer, table_, tally_);
    const std::uint32_t agreeing = tally_.total();
    if (agreeing == 0 || agreeing > buffer.words())
        throw WrongOutput("None of the output is as expected.");
    if (agreeing < buffer.words())
        throw WrongOutput(fmt::format("{} of {} words of the output are not as expected.",
                                      buffer.words() - agreeing, buffer.words()));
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
    const std::size_t most = std::min(bench.largestBuffer(1), std::size_t{1} << 30);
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
