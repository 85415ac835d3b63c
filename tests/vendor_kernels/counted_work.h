#pragma once

#include "compilers.h"

#include <QStringList>

namespace clgauge::test {

/// The operations or bytes, for one work-item, of the instructions that this benchmark's figure stands for.
double workOf(const std::vector<Instruction>& instructions, const std::string& benchmark);

/// Every way in which the code is not what the kernel's figure takes it for, each in a sentence.
QStringList flawsOf(const TimedKernel& kernel, const MachineCode& code, std::size_t instructionCache);

} // namespace clgauge::test
