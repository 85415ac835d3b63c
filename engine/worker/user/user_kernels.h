#pragma once

#include "kernel/data/data_array.h"
#include "model/protocol/kernel_messages.h"
#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"

#include <functional>
#include <map>
#include <string>

namespace clgauge {

/// The contents of data files, by dataFileOf().
using DataFiles = std::map<std::string, DataArray, std::less<>>;

/// Does a worker's tasks for a user's kernel, and keeps the data files between them.
class UserKernels {
public:
    /// `open` loads the driver, which keeping a file does without.
    protocol::Done perform(const protocol::KernelTask& task, const std::function<Bench&()>& open);

private:
    DataFiles files_;
};

} // namespace clgauge
