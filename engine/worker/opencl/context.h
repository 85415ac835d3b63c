#pragma once

#include "worker/opencl/handle.h"

#include <cstddef>
#include <mutex>
#include <string>

namespace clgauge::cl {

/// A context of one device. It stays where it is made, since the driver's callback points at it.
class Context {
public:
    /// Throws Error.
    Context(cl_platform_id platform, cl_device_id device);

    cl_context get() const { return handle_.get(); }
    cl_platform_id platform() const { return platform_; }
    cl_device_id device() const { return device_; }

    /// These throw Error.
    Memory buffer(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr) const;
    Memory image(const cl_image_format& format, const cl_image_desc& shape, cl_mem_flags flags) const;

    /// The error as a sentence, followed by what the driver has told the context's callback since the last
    /// time. Some drivers give the real reason only there.
    std::string explain(const Error& error) const;

    /// Drops what the callback has been told so far. A message can come after its error was explained.
    void forgetMessages() const;

private:
    static void CL_CALLBACK notify(const char* text, const void* details, std::size_t size, void* context);

    cl_platform_id platform_;
    cl_device_id device_;
    mutable std::mutex mutex_;
    mutable std::string messages_;
    Handle<cl_context, &Api::clReleaseContext> handle_;
};

} // namespace clgauge::cl
