#pragma once

#include "kernel/expressions/element_type.h"
#include "model/protocol/kernel_messages.h"

#include <span>
#include <string>
#include <vector>

// The ways to compare an output other than element by element.
namespace clgauge {

/// For a parameter, or for a field such as "bodies.mass", which follows its parameter unless it is named.
OutputCheck checkFor(const KernelSetup& setup, std::string_view output);

/// Of the numbers that a launch wrote. An output that is shorter than the buffer was counts whole.
OutputTotal totalOf(const ElementType& type, std::span<const std::uint8_t> before,
                    std::span<const std::uint8_t> after);

/// Integers exactly, and others within the tolerance of the sum of their magnitudes.
bool totalsAgree(const ElementType& type, const OutputTotal& one, const OutputTotal& other, double tolerance);

std::string formatTotal(const ElementType& type, const OutputTotal& total);

/// Its elements in rising order. Vectors go by their first lane, then their second, and so on.
std::vector<std::uint8_t> sortedElements(const ElementType& type, std::span<const std::uint8_t> buffer);

} // namespace clgauge
