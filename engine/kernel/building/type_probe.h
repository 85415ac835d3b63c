#pragma once

#include "model/kernel_build.h"
#include "model/protocol/kernel_messages.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

// Only the device's compiler knows which typedef under #if holds, and where it puts a struct's fields. So a
// kernel is added to the user's source that writes all this down.
namespace clgauge {

inline constexpr const char* typeProbeKernel = "clgauge_types";

/// Builds the files and launches typeProbeKernel once, on a buffer of that many zeros. Returns the buffer, or
/// nothing where they do not build.
using RunTypeProbe = std::function<std::vector<std::uint8_t>(const SourceFiles&, std::size_t bytes)>;

/// Gives the parameters their `type`, `structBytes`, `fields` and `pixel`, and the right kind to a sampler
/// under another name. It takes one probe, unless that fails, and none for built-in types.
void resolveParameterTypes(std::vector<BuiltKernel>& kernels, const SourceFiles& source,
                           const RunTypeProbe& run);

} // namespace clgauge
