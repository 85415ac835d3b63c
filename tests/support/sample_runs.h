#pragma once

#include "model/run.h"

#include <string>
#include <vector>

// Small made-up runs, the same every time. None of their figures was measured.
namespace clgauge::test {

inline const std::string gpuId = "a1b2c3d4e5f6";
inline const std::string cpuId = "0f9e8d7c6b5a";

/// "Sample GPU" and "Sample CPU" on a driver each, a platform without devices, and the real catalogue.
Run listedRun();

/// An Ok headline of the benchmark, with nine samples within 0.4% of `value` and an event for each.
Result sampleResult(const Run& run, const std::string& device, const std::string& benchmark, double value);

/// A headline without a figure.
Result failedResult(const Run& run, const std::string& device, const std::string& benchmark, Status status,
                    const std::string& reason);

/// A study's result that is `gain` times as fast as `inOrder`. Each sample has eight commands, of which
/// the timestamps show `overlap` running at a time.
Result studyResult(const Run& run, const std::string& device, const std::string& benchmark, QueueMode mode,
                   double inOrder, double gain, std::size_t overlap);

/// Headline figures on both devices: compute.fp32, compute.fp64, memory.read, transfer.to-device and
/// launch.latency. The CPU skips compute.fp64, and its transfer crashed, with a finding.
Run quickRun();

/// quickRun(), and on the GPU something for every chart and verdict: sweeps of memory.copy (1-D, best 256),
/// kernel.stencil (2-D, best 32x8) and memory.volume (3-D, best 16x4x4); curves of memory.latency (two cache
/// levels), transfer.to-device and queue.batching; queue.profiling; compute.sustained, which throttles;
/// queue.overlap, where only several queues gain; and queue.pipeline, with dependencies. On the CPU,
/// queue.overlap has timestamps that overlap without a gain, and queue.pipeline a refused mode.
Run fullRun();

} // namespace clgauge::test
