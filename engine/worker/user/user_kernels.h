#pragma once

#include "model/kernel_messages.h"
#include "worker/measure/bench.h"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// The contents of raw files, by dataFileOf().
using DataFiles = std::map<std::string, std::vector<std::uint8_t>, std::less<>>;

/// Does a worker's tasks for a user's kernel, and keeps the raw files between them.
class UserKernels {
public:
    /// Gives Done::problem. `open` loads the driver, which keeping a file does without.
    std::string perform(const protocol::KernelTask& task, const std::function<Bench&()>& open);

private:
    DataFiles files_;
};

} // namespace clgauge
