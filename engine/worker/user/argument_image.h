#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "worker/measure/bench/bench.h"

namespace clgauge {

using Sampler = cl::Handle<cl_sampler, &cl::Api::clReleaseSampler>;

/// Throws Unsupported where the device has no image of that format or size.
void checkImageArgument(const Bench& bench, const BoundArgument& argument);

/// A 1-D buffer image lies in `pixels` itself. Any other starts out empty. Throws cl::Error.
cl::Memory makeImageArgument(const Bench& bench, const BoundArgument& argument, const Buffer& pixels);

/// Throws cl::Error.
Sampler makeSampler(const Bench& bench, const SamplerSettings& settings);

} // namespace clgauge
