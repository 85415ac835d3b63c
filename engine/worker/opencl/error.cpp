#include "worker/opencl/error.h"

#include "model/spec/error_table.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge::cl {

Error::Error(const char* call, int code)
    : std::runtime_error(findError(code) ? fmt::format("{} gave {} ({})", call, errorName(code), code)
                                         : fmt::format("{} gave {}", call, errorName(code))),
      call_(call), code_(code) {}

BuildError::BuildError(int code, std::string log, const char* call)
    : Error(call, code), log_(std::move(log)) {}

} // namespace clgauge::cl
