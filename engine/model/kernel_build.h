#pragma once

#include "model/local_size.h"

#include <string>
#include <vector>

namespace clgauge {

/// What a kernel's parameter takes. Opaque stands for images, samplers, pipes and queues.
enum class ParameterKind { Value, Global, Constant, Local, Opaque };

struct KernelParameter {
    std::string name;
    std::string declared; ///< As the driver spells it: "real_t*".
    std::string type;     ///< The built-in scalar or vector type behind that, or empty: "float".
    ParameterKind kind = ParameterKind::Value;
    bool readOnly = false;
    std::size_t structBytes = 0; ///< The size of a struct that it is or points to, where that is known.

    bool operator==(const KernelParameter&) const = default;
};

struct BuiltKernel {
    KernelLimits limits; ///< With the kernel's name.
    std::size_t parameterCount = 0;
    std::vector<KernelParameter> parameters; ///< Empty where the driver cannot tell, as on OpenCL 1.1.

    bool operator==(const BuiltKernel&) const = default;
};

/// What one device made of a user's source.
struct KernelBuild {
    std::string device;
    std::size_t combination = 0; ///< Of the swept macros: the first, or the last where only that builds.
    std::string problem;         ///< A sentence. Empty where it was built.
    std::string log;             ///< The compiler's, with places given in the user's own files.
    std::vector<BuiltKernel> kernels;

    bool operator==(const KernelBuild&) const = default;
};

} // namespace clgauge
