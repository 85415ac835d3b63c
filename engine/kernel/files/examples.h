#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <vector>

namespace clgauge {

struct KernelExample {
    std::string title;
    std::string explanation;
    KernelSetup setup; ///< Ready to run. Its file is "example:NAME", which readKernelSetup() also takes.
};

const std::vector<KernelExample>& kernelExamples();

/// Whether the set-up's file stands for an example, and so is not on any disk.
bool isExample(const KernelSetup& setup);

} // namespace clgauge
