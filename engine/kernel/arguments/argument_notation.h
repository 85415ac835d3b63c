#pragma once

#include "kernel/arguments/image_format.h"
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
    bool written = false; ///< It is write_only or read_write, which makes an output of a const pointer.
    bool writeOnly = false;
    const ImageType* imageType = nullptr;
    std::optional<ImageFormat> format;
    std::optional<ElementType> type;
    bool raw = false;   ///< "bytes": a length counts those, and a file is taken as it is.
    bool array = false; ///< It has brackets, or a * after its type.
    std::string length;
    std::string contents;              ///< Of a buffer, or a scalar's value.
    std::optional<std::string> sameAs; ///< From "same:NAME", in place of contents.
};

/// Throws InputError.
ArgumentNotation parseArgumentNotation(std::string_view text);

} // namespace clgauge
