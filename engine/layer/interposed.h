#pragma once

#include "layer/dispatch.h"

#include <type_traits>

// Where no loader will load a layer, the program's calls are led straight to these.
namespace clgauge::layer {

/// What the program would have called. Each system's interposer defines it.
cl_icd_dispatch functionsBeneath();

/// Made at the first call, so that a process that never uses OpenCL leaves no log.
inline const cl_icd_dispatch& interposedTable() {
    static const cl_icd_dispatch table = [] {
        const cl_icd_dispatch beneath = functionsBeneath();
        const cl_icd_dispatch* recording = dispatchOver(beneath, sizeof beneath / sizeof(void*));
        return recording ? *recording : beneath;
    }();
    return table;
}

template <auto Entry>
struct Interposed;

template <class Result, class... Arguments, Result (*cl_icd_dispatch::*Entry)(Arguments...)>
struct Interposed<Entry> {
    static Result call(Arguments... arguments) {
        if (const auto function = interposedTable().*Entry)
            return function(arguments...);
        if constexpr (std::is_same_v<Result, cl_int>)
            return CL_INVALID_OPERATION;
        else
            return Result();
    }
};

} // namespace clgauge::layer
