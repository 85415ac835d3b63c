#pragma once

#include "kernel/expressions/element_type.h"
#include "model/kernel_build.h"

#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

/// The parts of "const float[2*n]:ramp". Each may be left out.
struct ArgumentNotation {
    std::optional<ParameterKind> space;
    bool readOnly = false;
    std::optional<ElementType> type;
    bool array = false; ///< It has brackets, or a * after its type.
    std::string length;
    std::string contents; ///< Of a buffer, or a scalar's value.
};

/// Throws InputError.
ArgumentNotation parseArgumentNotation(std::string_view text);

} // namespace clgauge
