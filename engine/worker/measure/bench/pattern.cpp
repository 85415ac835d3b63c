#include "worker/measure/bench/pattern.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace clgauge {

std::uint32_t wordOf(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

std::uint32_t randomWord() {
    static std::uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state >> 32);
}

Pattern::Pattern(std::size_t period, const std::function<std::uint32_t(std::size_t)>& wordAt)
    : period_(period), table_(std::lcm(period, std::size_t{4})) {
    for (std::size_t index = 0; index < table_.size(); ++index)
        table_[index] = index < period ? wordAt(index) : table_[index - period];
}

Pattern Pattern::random() {
    return {randomPeriod, [](std::size_t) { return randomWord(); }};
}

Pattern Pattern::smallFloats(std::size_t period, std::uint32_t most) {
    return {period, [most](std::size_t) { return wordOf(static_cast<float>(1 + randomWord() % most)); }};
}

Pattern Pattern::constant(std::uint32_t word) {
    return {1, [word](std::size_t) { return word; }};
}

float Pattern::floatAt(std::size_t index) const {
    return std::bit_cast<float>((*this)[index]);
}

std::uint32_t Pattern::sum(std::size_t count, std::size_t stride) const {
    std::uint32_t total = 0;
    for (std::size_t index = 0; index < std::min(count, period_); ++index) {
        const std::size_t visits = (count - index + period_ - 1) / period_;
        total += static_cast<std::uint32_t>(visits) * (*this)[index * stride];
    }
    return total;
}

void Pattern::fill(std::span<std::uint32_t> words) const {
    for (std::size_t at = 0; at < words.size(); at += table_.size())
        std::copy_n(table_.data(), std::min(table_.size(), words.size() - at), &words[at]);
}

bool Pattern::matches(std::span<const std::uint32_t> words) const {
    for (std::size_t at = 0; at < words.size(); at += table_.size()) {
        const auto part = words.subspan(at, std::min(table_.size(), words.size() - at));
        if (!std::equal(part.begin(), part.end(), table_.begin()))
            return false;
    }
    return true;
}

} // namespace clgauge
