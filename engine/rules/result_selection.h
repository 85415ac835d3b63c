#pragma once

#include "model/run.h"

#include <cstddef>
#include <string>
#include <vector>

// Finds the results that belong together. What is returned points into the run.
namespace clgauge {

/// A row of the results table.
struct RowKey {
    std::string benchmark;
    QueueMode queue;

    bool operator==(const RowKey&) const = default;
};

/// The devices that have a result, in the run's order.
std::vector<const Device*> measuredDevices(const Run& run);

/// The user's DEVICE, and the device's colour. `device` must be an element of run.devices.
std::size_t indexOf(const Run& run, const Device& device);

/// Every benchmark and queue mode that has a result, in the order of measuring.
std::vector<RowKey> measuredRows(const Run& run);

std::vector<const Result*> resultsOf(const Run& run, const Device& device, const RowKey& row);

/// Null until the case has one.
const Result* headlineOf(const Run& run, const Device& device, const RowKey& row);

/// The headline if it has a figure. Otherwise the partial result with the most samples, or null.
const Result* sampledOf(const Run& run, const Device& device, const RowKey& row);

/// Whether timelines and traces show its events: those of a headline, or of the profiled round trip that
/// stands beside a headline without any.
bool isTraced(const Run& run, const Result& result);

/// A figure turned so that more is better; zero for a result without one.
double meritOf(const Run& run, const Result& result);
Interval meritIntervalOf(const Run& run, const Result& result);

struct CurvePoint {
    double x = 0; ///< The benchmark's axis parameter; zero where it has no axis.
    const Result* result = nullptr;
};

/// The figures of one kind (Benchmark::series), by rising x.
struct Curve {
    std::string kind;
    std::vector<CurvePoint> points;
};

/// Where a point was measured at several local sizes, the headline's size stands for it.
std::vector<Curve> curvesOf(const Run& run, const Device& device, const RowKey& row);

} // namespace clgauge
