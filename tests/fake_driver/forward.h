#pragma once

#include "faults.h"
#include "objects.h"

#include <tuple>

namespace fake {

/// Turns one call's arguments into PoCL's, from left to right, and notes what they were.
struct Translation {
    Object* owner = nullptr; ///< The first handle.
    Object* kernel = nullptr;
    std::vector<Object*> buffers; ///< Given directly, or as the kernel's arguments.
    std::vector<Object*> listed;  ///< The wait list or the device list.
    std::vector<void*> realListed;
    cl_uint count = 0; ///< A list's length always comes just before it.
    cl_event* event = nullptr;

    template <class Argument>
    Argument operator()(Argument argument) {
        if constexpr (Handle<Argument>) {
            note(argument);
            return realOf(argument);
        } else if constexpr (OneOf<Argument, const cl_event*, const cl_device_id*>) {
            for (cl_uint index = 0; argument && index < count; ++index) {
                note(argument[index]);
                listed.push_back(objectOf(argument[index]));
                realListed.push_back(realOf(argument[index]));
            }
            return argument ? reinterpret_cast<Argument>(realListed.data()) : nullptr;
        } else {
            if constexpr (OneOf<Argument, cl_uint>)
                count = argument;
            if constexpr (OneOf<Argument, cl_event*>)
                event = argument;
            return argument;
        }
    }

    /// Whether a buffer is one that the device only pretended to allocate.
    bool exceedsMemory() const;
    /// Enqueues a marker in the command's place, so that it has an event but does nothing.
    cl_int enqueueNothing() const;
    /// Wraps the command's event, and gives it its simulated times if it takes any.
    void enqueued() const;

private:
    template <Handle Type>
    void note(Type handle) {
        if (!handle)
            return;
        if (!owner)
            owner = objectOf(handle);
        if constexpr (OneOf<Type, cl_mem>)
            buffers.push_back(objectOf(handle));
        if constexpr (OneOf<Type, cl_kernel>) {
            kernel = objectOf(handle);
            for (const auto& [index, buffer] : kernel->arguments)
                buffers.push_back(buffer);
        }
    }
};

/// Ends a call with this code: as its result, or through its last argument with a null result.
template <class Result, class... Arguments>
Result endWith(cl_int code, Arguments... arguments) {
    const auto last = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
    if constexpr (OneOf<decltype(last), cl_int* const>) {
        if (last)
            *last = code;
    }
    if constexpr (OneOf<Result, cl_int>)
        return code;
    else
        return Result();
}

template <class... Arguments>
concept Command = (OneOf<Arguments, cl_event*> || ...);

template <auto Entry>
struct Forward;

/// PoCL's entry point, taking and giving this driver's handles.
template <class Result, class... Arguments, Result (*cl_icd_dispatch::*Entry)(Arguments...)>
struct Forward<Entry> {
    static Result call(Arguments... arguments) {
        Translation translation;
        const std::tuple<Arguments...> real{translation(arguments)...};
        if constexpr (Command<Arguments...>) {
            if (translation.exceedsMemory())
                return endWith<Result>(CL_MEM_OBJECT_ALLOCATION_FAILURE, arguments...);
            const Result result = effect().skip ? endWith<Result>(translation.enqueueNothing(), arguments...)
                                                : std::apply(pocl().*Entry, real);
            // Zero is success as a code, and failure as a mapped pointer.
            if (effect().skip || (result == Result()) == OneOf<Result, cl_int>)
                translation.enqueued();
            return result;
        } else if constexpr (Handle<Result>) {
            return wrap(std::apply(pocl().*Entry, real), *translation.owner);
        } else {
            return std::apply(pocl().*Entry, real);
        }
    }
};

} // namespace fake

/// Calls PoCL with this driver's handles.
#define FORWARD(name) ::fake::Forward<&cl_icd_dispatch::name>::call
