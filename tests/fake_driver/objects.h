#pragma once

#include "script.h"

#include <CL/cl_icd.h>

#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace fake {

using Notify = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);

/// A simulated command's times, in nanoseconds of PoCL's own clock.
struct Span {
    cl_ulong queued = 0;
    cl_ulong start = 0;
    cl_ulong end = 0;
};

/// What every handle of this driver points to. The loader requires the dispatch table to come first.
struct Object {
    const cl_icd_dispatch* dispatch = nullptr;
    void* real = nullptr; ///< PoCL's handle.
    Scope scope;
    Notify notify = nullptr; ///< The callback of the context that the object belongs to.
    void* notifyData = nullptr;

    std::string subject;                  ///< A program's source; a kernel's name, also on its events.
    std::size_t bytes = 0;                ///< Of a buffer.
    bool outOfOrder = false;              ///< Of a queue.
    std::map<cl_uint, Object*> arguments; ///< A kernel's buffers.
    Span span;                            ///< Of an event; of the last command of a queue or on a buffer.
    std::optional<cl_ulong> claimed;      ///< An event's length, whatever its command took.

    const DeviceSpec& device() const { return script().devices.at(scope.device.value()); }
};

template <class Type, class... Types>
concept OneOf = (std::is_same_v<Type, Types> || ...);
template <class Type>
concept Handle = OneOf<Type, cl_platform_id, cl_device_id, cl_context, cl_command_queue, cl_mem, cl_sampler,
                       cl_program, cl_kernel, cl_event>;

template <Handle Type>
Object* objectOf(Type handle) {
    return reinterpret_cast<Object*>(handle);
}

template <Handle Type>
Type realOf(Type handle) {
    return handle ? static_cast<Type>(objectOf(handle)->real) : nullptr;
}

/// Objects are never freed: they are small, and a process of this driver is short-lived.
Object* newObject(void* real, const Object& owner);

template <Handle Type>
Type wrap(Type real, const Object& owner) {
    return real ? reinterpret_cast<Type>(newObject(real, owner)) : nullptr;
}

/// Whether the address is one of this driver's objects.
bool isObject(const void* address);

/// In the script's order.
const std::vector<Object*>& platforms();
const std::vector<Object*>& devices();

/// Loads PoCL on first use.
const cl_icd_dispatch& pocl();

} // namespace fake
