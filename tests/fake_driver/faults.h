#pragma once

#include <CL/cl.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace fake {

struct Object;

struct Call {
    std::string_view name;
    const Object* owner = nullptr; ///< Its first handle, if any.
    std::optional<cl_uint> query;
    std::string subject;        ///< What a rule's `about` is looked for in.
    std::size_t groupItems = 0; ///< Of a launch.
};

/// What the script's rules leave for the entry point to do.
struct Effect {
    std::optional<cl_int> error;
    bool skip = false;
    bool half = false;
    bool garbage = false;
    std::string prefix; ///< Goes before a program's source.
    std::optional<std::string> answer;
    std::optional<std::size_t> size;
    std::optional<std::chrono::nanoseconds> duration;
    std::optional<cl_ulong> claimed; ///< The nanoseconds from its event's START to its END.
};

/// Of the call that this thread is in.
Effect& effect();

/// Carries out every rule that matches, and sets effect(). May never return.
void applyRules(const Call& call);

/// Journals the mistake, so that a test cannot take it for an injected fault, and ends the process.
[[noreturn]] void rejectScript(const std::string& mistake);

} // namespace fake
