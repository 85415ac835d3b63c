#pragma once

#include <CL/cl_icd.h>

#include <cstring>
#include <string>

namespace clgauge::layer {

/// Whatever lies beneath the recorder. It may call the program back, so no lock is held while it is called.
inline cl_icd_dispatch driver{};

/// How many of the program's calls this thread is inside.
inline thread_local int callDepth = 0;

template <auto Function>
struct Hook;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Hook<Function> {
    static Result CL_API_CALL call(Arguments... arguments) {
        struct Inside {
            Inside() { ++callDepth; }
            ~Inside() { --callDepth; }
        } const inside;
        return Function(arguments...);
    }
};

/// What the loader lacks stays lacking.
template <auto Function>
void hook(auto& entry) {
    if (entry)
        entry = Hook<Function>::call;
}

/// For bookkeeping, whose failure for want of memory is none of the program's business.
void quietly(const auto& work) noexcept {
    try {
        work();
    } catch (...) {
        return;
    }
}

/// The answer to a clGet...Info, or zero. `about` is all that comes before the answer's size.
template <class Value>
Value queried(auto query, auto... about) {
    Value value{};
    return query(about..., sizeof(Value), &value, nullptr) == CL_SUCCESS ? value : Value{};
}

std::string queriedText(auto query, auto... about) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20;
    std::size_t bytes = 0;
    if (query(about..., 0, nullptr, &bytes) != CL_SUCCESS || bytes > mostBytes)
        return {};
    std::string text(bytes, '\0');
    if (query(about..., bytes, text.data(), nullptr) != CL_SUCCESS)
        return {};
    text.resize(std::strlen(text.c_str()));
    return text;
}

} // namespace clgauge::layer
