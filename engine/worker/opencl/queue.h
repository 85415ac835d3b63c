#pragma once

#include "worker/opencl/program.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace clgauge::cl {

/// Work-items in each of one to three dimensions.
using Range = std::vector<std::size_t>;

/// The global ids of a range's first work-item.
struct Offset {
    Offset(std::size_t x = 0, std::size_t y = 0, std::size_t z = 0) : ids{x, y, z} {}

    std::array<std::size_t, 3> ids;
};

/// A command's four profiling timestamps, as the driver gives them.
struct Timestamps {
    std::optional<std::uint64_t> queued;
    std::optional<std::uint64_t> submitted;
    std::optional<std::uint64_t> started;
    std::optional<std::uint64_t> ended;
};

Timestamps timestampsOf(const Event& event);

/// Throws Error if the command was aborted, which waiting for its queue need not tell.
void checkCompleted(const Event& event);

/// Throws unless the status is success: GroupRefused where a smaller work-group may cure it, or else Error.
void checkLaunch(const char* call, const LocalSize& local, cl_int status);

/// Whether launches return an event.
enum class Events { Wanted, None };

/// Every member throws Error. None blocks but finish(). `after` is an event to wait for, or null.
class Queue {
public:
    /// Through clCreateCommandQueueWithProperties where the platform has it, since a new driver may lack the
    /// deprecated clCreateCommandQueue.
    Queue(const Context& context, cl_command_queue_properties properties, Events events = Events::Wanted);

    /// Takes over a queue that was made in some other way.
    explicit Queue(cl_command_queue queue) : handle_(queue) {}

    cl_command_queue get() const { return handle_.get(); }
    Events events() const { return events_; }

    /// Whether the queue says that it lacks any of these. AMD's driver accepts a property and drops it.
    bool lacks(cl_command_queue_properties properties) const;

    /// An empty `local` leaves the choice to the driver.
    Event launch(const Kernel& kernel, const Range& global, const LocalSize& local, const Offset& offset = {},
                 cl_event after = nullptr) const;
    Event write(cl_mem to, std::span<const std::byte> from, cl_event after = nullptr) const;
    Event read(cl_mem from, std::span<std::byte> to, cl_event after = nullptr) const;
    Event readAt(cl_mem from, std::size_t offset, std::span<std::byte> to) const;
    Event copy(cl_mem from, cl_mem to, std::size_t bytes) const;
    Event copyShared(void* to, const void* from, std::size_t bytes) const;
    Event copyToImage(cl_mem from, cl_mem image, Range extents) const;
    Event copyFromImage(cl_mem image, cl_mem to, Range extents) const;
    Event writeImage(cl_mem image, const void* from, Range extents) const;
    Event readImage(cl_mem image, void* to, Range extents) const;

    /// `host` is usable once the returned event is complete.
    Event map(cl_mem memory, cl_map_flags flags, std::size_t bytes, void*& host) const;
    Event unmap(cl_mem memory, void* host) const;

    void flush() const;
    void finish() const;

private:
    Handle<cl_command_queue, &Api::clReleaseCommandQueue> handle_;
    Events events_;
};

} // namespace clgauge::cl
