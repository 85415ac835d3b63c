#pragma once

#include "kernel/arguments/bound_arguments.h"

namespace clgauge {

/// Gives each argument that is `same:NAME` its BoundArgument::sameAs, once all are bound. Where only such an
/// argument is written, the memory becomes its own, so that the output has its name.
void shareMemory(const KernelSetup& setup, BoundArguments& bound);

} // namespace clgauge
