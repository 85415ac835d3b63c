#pragma once

#include "kernel/expressions/polynomial.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// What can be told of an expression in a kernel without running it. One that is left empty may be anything.
struct CodeValue {
    std::optional<Polynomial> number; ///< An integer, or a pointer's distance from the start of its buffer.
    std::string buffer;               ///< The parameter that a pointer points into.
    /// Of a condition: the differences that it wants below zero, one for each of its comparisons.
    std::vector<Polynomial> tests;
    bool stated = false; ///< It follows from an integer that only the user could know.

    std::optional<double> constant() const;
    bool operator==(const CodeValue&) const = default;
};

/// From 1 for || to 10 for *. Zero for what is no binary operator.
int precedenceOf(std::string_view token);

CodeValue combined(const CodeValue& left, std::string_view operation, const CodeValue& right);

/// The logical opposite.
CodeValue negated(CodeValue condition);

/// The result of a built-in function of integers, such as mad24 or clamp. Nothing for any other function.
std::optional<CodeValue> builtInResult(std::string_view name, const std::vector<CodeValue>& arguments);

} // namespace clgauge
