#pragma once

#include <stdexcept>

namespace clgauge {

/// The worker program is missing or does not speak our protocol. The faults of a driver or of another
/// machine never throw: they become results and findings, and a Host's problem.
class WorkerError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace clgauge
