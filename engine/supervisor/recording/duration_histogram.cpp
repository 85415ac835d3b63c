#include "supervisor/recording/duration_histogram.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clgauge {
namespace {

// A bin holds the durations that share their leading seven bits.
constexpr std::size_t binsPerOctave = 64;

std::size_t binOfDuration(std::uint64_t duration) {
    const auto lostBits = static_cast<std::size_t>(std::bit_width(duration / (2 * binsPerOctave)));
    return lostBits * binsPerOctave + static_cast<std::size_t>(duration >> lostBits);
}

double middleOfBin(std::size_t bin) {
    const std::size_t lostBits = std::max<std::size_t>(bin / binsPerOctave, 1) - 1;
    const double width = std::ldexp(1.0, static_cast<int>(lostBits));
    return static_cast<double>(bin - lostBits * binsPerOctave) * width + (width - 1) / 2;
}

} // namespace

void DurationHistogram::add(Nanoseconds duration) {
    const std::size_t bin = binOfDuration(static_cast<std::uint64_t>(duration.count()));
    if (count_++ == 0) {
        firstBin_ = bin;
        shortest_ = duration;
    }
    shortest_ = std::min(shortest_, duration);
    longest_ = std::max(longest_, duration);
    if (bin < firstBin_) {
        counts_.insert(counts_.begin(), firstBin_ - bin, 0);
        firstBin_ = bin;
    }
    if (bin - firstBin_ >= counts_.size())
        counts_.resize(bin - firstBin_ + 1);
    ++counts_[bin - firstBin_];
}

double DurationHistogram::valueAtRank(std::uint64_t rank) const {
    std::size_t place = 0;
    for (; rank >= counts_[place]; ++place)
        rank -= counts_[place];
    return middleOfBin(firstBin_ + place);
}

Nanoseconds DurationHistogram::percentile(double share) const {
    if (count_ == 0)
        return {};
    const double position = share * static_cast<double>(count_ - 1);
    const auto below = static_cast<std::uint64_t>(position);
    const double value = std::lerp(valueAtRank(below), valueAtRank(std::min(below + 1, count_ - 1)),
                                   position - static_cast<double>(below));
    return std::clamp(Nanoseconds{std::llround(value)}, shortest_, longest_);
}

} // namespace clgauge
