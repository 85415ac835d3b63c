#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "text/input_error.h"

#include <string>
#include <utility>
#include <vector>

namespace clgauge {

/// Matches the set-up's arguments with the parameters. Gives them no values yet.
BoundArguments matchArguments(const KernelSetup& setup, const BuiltKernel& kernel);

/// Integers are needed that cannot be guessed. what() asks for them all, after any other problem.
class MissingArguments : public InputError {
public:
    MissingArguments(const std::string& message, std::vector<KernelArgument> blanks)
        : InputError(message), blanks_(std::move(blanks)) {}

    /// Each with "..." for its value.
    const std::vector<KernelArgument>& blanks() const { return blanks_; }

private:
    std::vector<KernelArgument> blanks_;
};

/// Throws InputError or MissingArguments with every problem, if there is one.
void checkArguments(const KernelSetup& setup, const BoundArguments& arguments);

} // namespace clgauge
