#pragma once

#include "worker/measure/bench/bench.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

using Words = std::vector<cl_uint>;

/// The small verified launches that probes are made of. Members throw cl::Error, and WrongOutput where
/// every call succeeds and the result is wrong.
class Testbed {
public:
    /// What an output holds until a kernel writes it.
    static constexpr cl_uint poison = 0xDEADBEEF;

    explicit Testbed(Bench& bench) : bench_(bench) {}

    Bench& bench() const { return bench_; }
    const DeviceFacts& device() const { return bench_.device(); }

    /// probes.cl, built once.
    const cl::Program& program();

    /// Builds under the -cl-std that has the features of OpenCL C 2.0, where the device's version has one.
    cl::Program buildModern(std::string_view source);

    /// Differs from launch to launch, so that an earlier result cannot pass for a later one.
    cl_uint salt() { return salt_ += 0x9E3779B9; }

    cl::Memory poisoned(std::size_t words) const;
    Words read(const cl::Memory& memory, std::size_t words) const;

    /// Runs one work-item of the kernel and waits.
    void runOnce(const cl::Kernel& kernel) const;

    /// Runs a chain of commands on the queue, held in order by events alone.
    void runChain(const cl::Queue& queue);

    /// Launches the "mark" kernel over `items` along one axis, in groups of `groupSize`.
    void runGroups(const cl::Kernel& mark, std::size_t axis, std::size_t items, std::size_t groupSize);

private:
    Bench& bench_;
    std::optional<cl::Program> program_;
    cl_uint salt_ = 0;
};

/// Throws WrongOutput, naming the first difference.
void expectWords(const Words& found, const Words& expected);

} // namespace clgauge
