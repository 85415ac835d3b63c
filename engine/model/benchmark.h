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

    bool operator==(const Benchmark&) const = default;
};

} // namespace clgauge
