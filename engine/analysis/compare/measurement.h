#pragma once

#include "model/run.h"

namespace clgauge {

/// A result, with where it comes from.
struct Measurement {
    const Run& run;
    const Device& device;
    const Result& result;
};

} // namespace clgauge
