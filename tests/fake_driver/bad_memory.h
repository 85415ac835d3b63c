#pragma once

#include "objects.h"

// Faults of the memory. Buffers of 256 KiB or more lie end to end, in the order of their making.
namespace fake {

void placeInMemory(Object& buffer);
void removeFromMemory(const Object& buffer);

/// After a launch: does to the kernel's buffers, and to those that share their cells, what bad memory would.
void applyBadMemory(cl_command_queue queue, const Object& kernel);

} // namespace fake
