#pragma once

#include "model/benchmark.h"
#include "model/device.h"
#include "model/finding.h"
#include "model/health.h"
#include "model/kernel_build.h"
#include "model/result.h"
#include "text/unknown_word.h"

#include <array>
#include <string_view>
#include <type_traits>

namespace clgauge {

/// The names of each enumeration in files and messages, in the order of its values. Stored runs depend
/// on them: add names, never change one.
constexpr auto namesOf(Status) {
    return std::to_array<std::string_view>(
        {"ok", "skipped", "wrong", "failed", "crashed", "timeout", "cancelled"});
}
constexpr auto namesOf(Timer) {
    return std::to_array<std::string_view>({"device", "host"});
}
constexpr auto namesOf(CommandKind) {
    return std::to_array<std::string_view>({"kernel", "upload", "download"});
}
constexpr auto namesOf(Mark) {
    return std::to_array<std::string_view>({"noisy", "drifting", "timer-distrusted", "beyond-kernel-limit",
                                            "unadvertised", "emulated", "zero-copy", "reduced-size",
                                            "no-link", "busy", "restricted", "depends-on-local-size",
                                            "depends-on-defines", "depends-on-device", "unrepeatable",
                                            "no-output", "unconfirmed", "screened", "partial"});
}
constexpr auto namesOf(Throttle) {
    return std::to_array<std::string_view>(
        {"power-limit", "heat", "current", "power-brake", "clock-setting", "other"});
}
constexpr auto namesOf(LocalSizeChoice) {
    return std::to_array<std::string_view>({"auto", "driver", "sweep", "fixed"});
}
constexpr auto namesOf(OutputCheck) {
    return std::to_array<std::string_view>({"elements", "sum", "sorted", "bytes", "ignore"});
}
constexpr auto namesOf(SizeClue) {
    return std::to_array<std::string_view>({"required", "stride", "local-array", "macro"});
}
constexpr auto namesOf(Suite) {
    return std::to_array<std::string_view>({"quick", "full", "on-request"});
}
constexpr auto namesOf(QueueUse) {
    return std::to_array<std::string_view>({"chosen", "study", "in-order-only"});
}
constexpr auto namesOf(BenchmarkGroup) {
    return std::to_array<std::string_view>(
        {"other", "compute", "memory", "transfer", "launch", "kernel", "queue", "user"});
}
constexpr auto namesOf(Role) {
    return std::to_array<std::string_view>(
        {"none", "compute-roof", "memory-roof", "sustained", "cache-latency", "cache-bandwidth", "tiling",
         "overlap", "pipeline", "batching", "round-trip", "both-ways", "integrity", "profiling-cost"});
}
constexpr auto namesOf(Bottleneck) {
    return std::to_array<std::string_view>({"device", "scheduler", "link", "host"});
}
constexpr auto namesOf(Peak) {
    return std::to_array<std::string_view>({"none", "fp16", "fp32", "fp64", "int32", "int8-dot",
                                            "matrix-fp16", "matrix-bf16", "matrix-tf32", "matrix-int8",
                                            "matrix-fp8", "matrix-fp64", "memory"});
}
constexpr auto namesOf(Agreement) {
    return std::to_array<std::string_view>({"holds", "broken", "exceeded", "absent", "unknown"});
}
constexpr auto namesOf(Severity) {
    return std::to_array<std::string_view>({"note", "warning", "error"});
}
constexpr auto namesOf(Health) {
    return std::to_array<std::string_view>({"faulty", "slow", "unknown", "healthy"});
}
constexpr auto namesOf(MemoryBound) {
    return std::to_array<std::string_view>({"free", "stated", "host", "refusal"});
}
constexpr auto namesOf(ParameterKind) {
    return std::to_array<std::string_view>(
        {"value", "global", "constant", "local", "opaque", "image", "sampler"});
}

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
    return isKnown(value) ? namesOf(value).at(static_cast<std::size_t>(value))
                          : unknownWord(static_cast<int>(value));
}

template <class Enum, class... Listed>
inline constexpr bool isAmong = (std::is_same_v<Enum, Listed> || ...);

/// Whether runs store the enumeration, so that a name from a newer clgauge must be kept.
template <class Enum>
inline constexpr bool isStored =
    isAmong<Enum, Status, Timer, CommandKind, Mark, Throttle, LocalSizeChoice, OutputCheck, SizeClue, Suite,
            QueueUse, BenchmarkGroup, Role, Bottleneck, Peak, Agreement, Severity, Health, MemoryBound,
            ParameterKind>;

} // namespace clgauge
