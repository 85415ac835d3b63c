#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace clgauge {

/// The smallest suite that holds a benchmark. The full suite includes the quick one.
enum class Suite { Quick, Full, OnRequest };

/// Which queue modes a benchmark runs under.
enum class QueueUse {
    Chosen,     ///< Those of the plan; in-order where it names none.
    Study,      ///< Those of the plan; every mode where it names none.
    InOrderOnly ///< Once, whatever the plan says: another mode would not be the same measurement.
};

/// The numeric parameter that a benchmark's results are plotted against.
struct Axis {
    std::string parameter; ///< A key of Result::parameters, such as "bytes".
    std::string title;
    std::string unit; ///< "B" for sizes; otherwise a plain word, such as "launches".

    bool operator==(const Axis&) const = default;
};

/// The heading that a benchmark stands under. Those of Kernel go under the roofline.
enum class BenchmarkGroup { Other, Compute, Memory, Transfer, Launch, Kernel, Queue, User };

/// What verdicts and charts make of a benchmark, beyond what they make of any.
enum class Role {
    None,
    ComputeRoof,    ///< The best of these is the roofline's ceiling,
    MemoryRoof,     ///< and the best of these its slope.
    Sustained,      ///< It lasts for the plan's duration, and shows throttling.
    CacheLatency,   ///< The plateaus of its curve are the levels of cache.
    CacheBandwidth, ///< Its curve is drawn against those levels.
    Tiling,         ///< A tiled kernel, with a plain one beside it.
    Overlap,        ///< Shows whether independent kernels run side by side.
    Pipeline,       ///< Shows whether transfers and kernels do.
    Batching,       ///< The cost of a launch against the launches between waits.
    RoundTrip,      ///< The wait for one launch, without profiling and with it.
    BothWays,       ///< What the link carries in both directions at once.
    Integrity,      ///< Checks the free memory for faults. Its figure says nothing of speed.
    ProfilingCost   ///< A launch with profiling and without.
};

/// What sets the figure, and so how far it moves between runs and between machines.
enum class Bottleneck {
    Device,
    Scheduler, ///< How the driver shares the device between commands.
    Link,      ///< The bus between the host and the device.
    Host       ///< The host's processor.
};

/// The kind of theoretical peak that bounds the figure.
enum class Peak {
    None,
    Fp16,
    Fp32,
    Fp64,
    Int32,
    Int8Dot,
    MatrixFp16,
    MatrixBf16,
    MatrixTf32,
    MatrixInt8,
    MatrixFp8,
    MatrixFp64,
    Memory
};

/// Matrix units draw all the power that a card may, so reaching its rated limit there is healthy.
constexpr bool isOfMatrixUnits(Peak peak) {
    return peak >= Peak::MatrixFp16 && peak <= Peak::MatrixFp64;
}

/// All that other code may know of a particular benchmark: none matches its id.
struct Traits {
    BenchmarkGroup group = BenchmarkGroup::Other;
    Role role = Role::None;
    Bottleneck limitedBy = Bottleneck::Device;
    Peak peak = Peak::None;

    bool operator==(const Traits&) const = default;
};

/// What a benchmark is, as the worker describes it.
struct Benchmark {
    std::string id;
    int revision = 1;
    std::string title;
    std::string explanation;
    std::string unit; ///< GFLOP/s, GOP/s, GB/s, launches/s, ns, us or ms.
    bool lowerIsBetter = false;
    Suite suite = Suite::Full;
    QueueUse queueUse = QueueUse::Chosen;
    std::size_t dimensions = 0; ///< Of its local size; 0 where it has none to choose.
    std::optional<Axis> axis;   ///< Set where the results form a curve.
    std::string series;         ///< The text parameter that tells its curves or kinds apart, if any.
    Traits traits;

    bool operator==(const Benchmark&) const = default;
};

} // namespace clgauge
