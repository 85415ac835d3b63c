// The CPU's own multiply-add peak, as the yardstick of scripts/benchmark: twelve independent accumulators of
// the widest vector that the compiler's flags allow, on every core. Prints GFLOP/s for float and for double.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

namespace {

#if defined(__AVX512F__)
constexpr int vectorBytes = 64;
#elif defined(__AVX__)
constexpr int vectorBytes = 32;
#else
constexpr int vectorBytes = 16;
#endif
constexpr int accumulators = 12;
constexpr long rounds = 5'000'000;

volatile float opaque = 1;

template <class Number>
void multiplyAdd() {
    using Vector [[gnu::vector_size(vectorBytes)]] = Number;
    const Vector factor = Vector{} + static_cast<Number>(opaque);
    const Vector term = Vector{} + static_cast<Number>(opaque);
    Vector sums[accumulators];
    for (Vector& sum : sums)
        sum = Vector{} + static_cast<Number>(opaque);
    for (long round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
        for (Vector& sum : sums)
            sum = sum * factor + term;
    }
    volatile Number sink = 0;
    for (const Vector& sum : sums) {
        for (unsigned lane = 0; lane < vectorBytes / sizeof(Number); ++lane)
            sink = sink + sum[lane];
    }
}

template <class Number>
double medianRate() {
    std::array<double, 41> rates{};
    for (double& rate : rates) {
        std::vector<std::thread> threads(std::max(1U, std::thread::hardware_concurrency()));
        const auto start = std::chrono::steady_clock::now();
        for (std::thread& thread : threads)
            thread = std::thread(multiplyAdd<Number>);
        for (std::thread& thread : threads)
            thread.join();
        const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
        rate = 2.0 * rounds * accumulators * vectorBytes / sizeof(Number) *
               static_cast<double>(threads.size()) / time.count();
    }
    std::sort(rates.begin(), rates.end());
    return rates[rates.size() / 2];
}

} // namespace

int main() {
    std::printf("%.1f %.1f\n", medianRate<float>(), medianRate<double>());
}
