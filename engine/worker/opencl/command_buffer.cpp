#include "worker/opencl/command_buffer.h"

#include <array>

namespace clgauge::cl {

CommandBufferCalls::CommandBufferCalls(cl_platform_id platform) {
    if (!api.clGetExtensionFunctionAddressForPlatform)
        return;
    const auto bindAll = [&](auto&... entries) {
        (entries.bind(api.clGetExtensionFunctionAddressForPlatform(platform, entries.name())), ...);
    };
    bindAll(create, record, finalize, replay, release);
}

CommandBuffer::CommandBuffer(const CommandBufferCalls& calls, const Queue& queue)
    : calls_(calls), events_(queue.events()),
      handle_(calls.create.create(1U, std::array{queue.get()}.data(), nullptr), Release{&calls}) {}

void CommandBuffer::record(const Kernel& kernel, const Range& global, const LocalSize& local,
                           const Offset& offset) {
    checkLaunch(calls_.record.name(), local,
                calls_.record(handle_.get(), nullptr, nullptr, kernel.get(),
                              static_cast<cl_uint>(global.size()),
                              offset.ids == Offset().ids ? nullptr : offset.ids.data(), global.data(),
                              local.empty() ? nullptr : local.data(), 0, nullptr, nullptr, nullptr));
}

void CommandBuffer::finalize() const {
    calls_.finalize.check(handle_.get());
}

Event CommandBuffer::replay() const {
    cl_event event = nullptr;
    calls_.replay.check(0, nullptr, handle_.get(), 0, nullptr, events_ == Events::Wanted ? &event : nullptr);
    return Event(event);
}

void CommandBuffer::Release::operator()(void* buffer) const {
    if (!driverLost)
        calls->release(buffer);
}

} // namespace clgauge::cl
