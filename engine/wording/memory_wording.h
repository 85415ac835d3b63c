#pragma once

#include "model/device.h"
#include "model/health.h"

#include <string>
#include <vector>

namespace clgauge {

/// "78.1 GiB of memory kept every pattern", or "2 words in 78.1 GiB of memory are bad, from 0x1f400".
std::string formatMemoryCheck(const MemoryCheck& check);

/// How much was allocated and why no more, and then a line for each of the first bad words.
std::vector<std::string> memoryCheckLines(const Device& device, const MemoryCheck& check);

} // namespace clgauge
