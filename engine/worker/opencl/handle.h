#pragma once

#include "worker/opencl/api.h"

#include <memory>
#include <type_traits>

namespace clgauge::cl {

/// Set once the driver has failed while commands were running, as after a watchdog reset. Any later call
/// may hang, so from then on nothing is released or waited for, and the worker is replaced.
inline bool driverLost = false;

template <auto release>
struct Releaser {
    template <class Object>
    void operator()(Object* object) const {
        if (!driverLost && api.*release)
            (api.*release)(object);
    }
};

template <class Object, auto release>
using Handle = std::unique_ptr<std::remove_pointer_t<Object>, Releaser<release>>;

using Memory = Handle<cl_mem, &Api::clReleaseMemObject>;
using Event = Handle<cl_event, &Api::clReleaseEvent>;

} // namespace clgauge::cl
