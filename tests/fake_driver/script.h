#pragma once

#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

/// What the fake driver has been told to be. README.md describes the language.
namespace fake {

enum class Queues { Serial, Separate, Concurrent, Sliced };

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

struct StuckBit {
    std::size_t address = 0;
    unsigned bit = 0;
    bool set = false;
};

/// Two ranges of addresses that are the same cells.
struct Alias {
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t bytes = 0;
};

struct DeviceSpec {
    std::size_t platform = 0;
    cl_device_type type = CL_DEVICE_TYPE_CPU;
    std::size_t groupLimit = unlimited;
    std::array<std::size_t, 3> extentLimits{unlimited, unlimited, unlimited};
    std::size_t memoryLimit = unlimited;
    std::size_t memoryTotal = unlimited;
    std::vector<StuckBit> stuckBits;
    std::vector<Alias> aliases;
    std::size_t width = unlimited;
    cl_bitfield queueMask = ~cl_bitfield{0};
    long double timerScale = 1;
    cl_ulong timerStep = 1;
    bool submitsLate = false;
    Queues queues = Queues::Serial;
};

struct PlatformSpec {
    int version = 300; ///< 120 for OpenCL 1.2.
    std::vector<std::string> lacks;
};

/// An unset index stands for all.
struct Scope {
    std::optional<std::size_t> platform;
    std::optional<std::size_t> device;
};

struct Action {
    std::string verb;
    std::string argument;
};

struct Rule {
    Scope scope;
    std::string call;
    std::optional<cl_uint> query;
    std::string about;
    std::size_t above = 0; ///< Work-items in a launch's group.
    std::size_t first = 1;
    std::size_t last = unlimited;
    std::size_t every = 1;
    bool once = false;
    bool isFault = true; ///< A plain answer is not journalled.
    std::vector<Action> actions;
};

struct Script {
    std::vector<PlatformSpec> platforms;
    std::vector<DeviceSpec> devices;
    std::vector<Rule> rules;
    bool crashesInCompany = false;
    bool traces = false;
};

/// The path of this copy of the driver, with the ending appended.
std::string besideLibrary(const std::string& ending);

/// Read on first use. A mistake in it is journalled, and ends the process.
const Script& script();

} // namespace fake
