#include "worker/opencl/context.h"

#include "text/strings.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <utility>

namespace clgauge::cl {

Context::Context(cl_platform_id platform, cl_device_id device) : platform_(platform), device_(device) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    handle_.reset(api.clCreateContext.create(properties.data(), 1U, &device_, notify, this));
}

void CL_CALLBACK Context::notify(const char* text, const void* /*details*/, std::size_t /*size*/,
                                 void* context) {
    if (!text)
        return;
    // Standard error is the driver's log, which outlives a crash.
    std::fprintf(stderr, "%s\n", text);
    // Oclgrind passes null for the pointer that it was given.
    if (!context)
        return;
    auto& self = *static_cast<Context*>(context);
    const std::scoped_lock lock(self.mutex_);
    appendBounded(self.messages_, std::string(trimmed(text)) + " ", 600);
}

Memory Context::buffer(std::size_t bytes, cl_mem_flags flags, void* host) const {
    return Memory(api.clCreateBuffer.create(get(), flags, bytes, host));
}

Memory Context::image(const cl_image_format& format, const cl_image_desc& shape, cl_mem_flags flags) const {
    constexpr std::size_t pitch = 0;
    if (!api.clCreateImage && shape.image_type == CL_MEM_OBJECT_IMAGE2D)
        return Memory(api.clCreateImage2D.create(get(), flags, &format, shape.image_width, shape.image_height,
                                                 pitch, nullptr));
    if (!api.clCreateImage && shape.image_type == CL_MEM_OBJECT_IMAGE3D)
        return Memory(api.clCreateImage3D.create(get(), flags, &format, shape.image_width, shape.image_height,
                                                 shape.image_depth, pitch, pitch, nullptr));
    return Memory(api.clCreateImage.create(get(), flags, &format, &shape, nullptr));
}

std::string Context::explain(const Error& error) const {
    const std::scoped_lock lock(mutex_);
    const std::string messages = std::exchange(messages_, {});
    if (messages.empty())
        return fmt::format("{}.", error.what());
    return fmt::format("{}, and the driver said \"{}\".", error.what(), trimmed(messages));
}

void Context::forgetMessages() const {
    const std::scoped_lock lock(mutex_);
    messages_.clear();
}

} // namespace clgauge::cl
