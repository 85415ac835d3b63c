#pragma once

#include <CL/cl.h>

#include <string>
#include <string_view>

namespace clgauge {

/// What clCreateSampler takes.
struct SamplerSettings {
    bool normalised = false;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    cl_filter_mode filter = CL_FILTER_NEAREST;
};

/// Takes any of "linear,repeat,normalized", or "CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP". Throws InputError.
SamplerSettings parseSamplerSettings(std::string_view text);

std::string toString(const SamplerSettings& settings);

} // namespace clgauge
