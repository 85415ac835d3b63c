#pragma once

#include <CL/cl_icd.h>

#include <filesystem>

namespace clgauge::layer::capture {

/// The parameters of clEnqueueNDRangeKernel, but for the event.
struct LaunchCall {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const std::size_t* offset;
    const std::size_t* global;
    const std::size_t* local;
    cl_uint waitCount;
    const cl_event* waitList;
};

/// Enqueues the launch, and writes it into the folder with its memory before and after, or else why not.
cl_int launchSaving(const LaunchCall& call, cl_event* event, const std::filesystem::path& folder);

} // namespace clgauge::layer::capture
