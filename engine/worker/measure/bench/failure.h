#pragma once

#include "model/result.h"

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace clgauge {

class Bench;

/// The device cannot run this. what() says why, in a sentence.
class Unsupported : public std::runtime_error {
public:
    explicit Unsupported(const std::string& reason, std::optional<Mark> why = {})
        : runtime_error(reason), mark(why) {}

    std::optional<Mark> mark;
};

/// Every call succeeded, and the output is missing or wrong. what() says how, in a sentence.
class WrongOutput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Why there is no figure.
struct Failure {
    Status status = Status::Failed;
    std::string reason;
    std::optional<Mark> mark;
};

/// The result with this failure as its status.
Result failed(Result result, const Failure& failure);

/// For protocol::Measuring. A driver that dies of what it never advertised has only answered "no".
Failure ifWorkerDies(const Bench& bench, bool attempt);

/// Call these in a catch block. The second also sends a finding where the driver is at fault, with `subject`
/// as what was being attempted, and marks the bench as spoiled where the driver's state is in doubt.
/// It takes the failure of a Point that is unproven for a skip.
Failure currentFailure(const Bench& bench);
Failure reportCurrentFailure(Bench& bench, std::string_view subject);

} // namespace clgauge
