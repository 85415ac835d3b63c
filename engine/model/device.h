#pragma once

#include "model/local_size.h"
#include "model/property.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// One installed driver library. Each is loaded alone, in a worker of its own.
struct Driver {
    std::string library; ///< As registered. Empty where the system's loader or framework decides.
    std::string origin;  ///< Where it is registered: an .icd file, a variable or a registry key.
    bool direct = false; ///< Opened without the loader, because listing through the loader crashed.
    std::string problem; ///< Why it gave no platform.
    std::string log;     ///< What it printed or sent to the context's callback. Bounded.
    std::string host;    ///< A Host's label; empty on the machine that made the run.

    bool operator==(const Driver&) const = default;
};

struct Platform {
    std::string name;
    std::size_t driver = 0;  ///< Index into Run::drivers.
    std::size_t ordinal = 0; ///< Position among its driver's platforms.
    Properties properties;
    std::string problem; ///< Why it has no devices.

    bool operator==(const Platform&) const = default;
};

enum class Agreement {
    Holds,    ///< Claimed, and it works.
    Broken,   ///< Claimed, but refused, wrong, or fatal to the driver.
    Exceeded, ///< Works beyond what is claimed.
    Absent,   ///< Neither claimed nor working.
    Unknown,  ///< Could not be tried.
};

/// Something that a driver says of a device, beside what happened when it was tried.
struct Claim {
    std::string id; ///< Stable, for scripts: "queue.out-of-order".
    std::string title;
    std::string claimed;
    std::string observed;
    Agreement agreement = Agreement::Unknown;

    bool operator==(const Claim&) const = default;
};

/// The cores of one design that a worker may run on, as the processor itself identifies them.
struct CoreGroup {
    std::string vendor;       ///< CPUID's, such as "GenuineIntel"; "Arm" for every processor with a MIDR.
    std::string name;         ///< CPUID's brand; empty on Arm.
    std::uint64_t family = 0; ///< CPUID's family, or MIDR's implementer.
    std::uint64_t model = 0;  ///< CPUID's model, or MIDR's part.
    bool efficient = false;   ///< The small cores of a hybrid chip, where the model does not tell them apart.
    bool virtualised = false; ///< Under a hypervisor, which may pass one processor off as an older one.
    std::size_t cores = 0;    ///< Physical.
    std::size_t threads = 0;
    std::size_t vectorBits = 0; ///< Of the widest vectors that programs may use; 0 on Arm.
    std::size_t megahertz = 0;  ///< The highest clock; 0 where the system does not tell it.

    bool operator==(const CoreGroup&) const = default;
};

struct Device {
    std::string id; ///< Opaque, and the same from run to run.
    std::string name;
    std::size_t platform = 0; ///< Index into Run::platforms.
    std::size_t ordinal = 0;  ///< Position among its platform's devices.
    std::string duplicateOf;  ///< The id of an earlier entry for the same hardware.
    Properties properties;
    std::optional<KernelLimits> kernel; ///< Of a small kernel built on this device, once inspected.
    std::string kernelProblem;          ///< Why that kernel could not be built.
    std::vector<Claim> claims;          ///< Once probed.
    std::string host;                   ///< The same as its driver's.
    std::vector<CoreGroup> cores;       ///< Of a device that is its machine's processor.
    /// By benchmark id, in its unit. Only for those who read an export: views ask rules/peak.h.
    std::map<std::string, double> peaks;

    bool operator==(const Device&) const = default;
};

} // namespace clgauge
