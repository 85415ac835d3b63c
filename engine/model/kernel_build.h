#pragma once

#include "model/local_size.h"

#include <string>
#include <vector>

namespace clgauge {

/// What a kernel's parameter takes. Opaque stands for pipes and queues.
enum class ParameterKind { Value, Global, Constant, Local, Opaque, Image, Sampler };

/// A member of a struct or a union, where the device's compiler has put it.
struct StructField {
    std::string name;
    std::string type;       ///< A built-in scalar or vector type. Empty where it has fields of its own.
    std::size_t offset = 0; ///< In bytes, from the start of the struct that holds it.
    std::size_t bytes = 0;  ///< Of one element, if it is an array.
    std::vector<std::size_t> extents; ///< Of an array, the outermost first.
    std::vector<StructField> fields;

    bool operator==(const StructField&) const = default;
};

struct KernelParameter {
    std::string name;
    std::string declared; ///< As the driver spells it: "real_t*".
    std::string type;     ///< The built-in type behind that, or empty: "float", "image2d_t".
    ParameterKind kind = ParameterKind::Value;
    bool readOnly = false;
    std::size_t structBytes = 0;     ///< The size of a struct that it is or points to, where that is known.
    std::vector<StructField> fields; ///< Of that struct. Empty where the source does not show them.
    bool writeOnly = false;          ///< Only an image can be.
    std::string pixel; ///< What the source takes an image's pixels for: "uint4". Empty where that is unclear.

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
