#pragma once

#include "recorded_kernels.h"

#include <QStringList>

#include <map>
#include <string>
#include <vector>

namespace clgauge::test {

struct Instruction {
    QString text;     ///< As the vendor's listing has it, from the mnemonic on.
    double share = 1; ///< Of a hardware thread's work-items that it serves.
};

struct MachineCode {
    /// The longest loop that holds no other. Empty where there is none.
    std::vector<Instruction> loop;
    std::vector<Instruction> all;
    std::size_t bytes = 0;
    std::size_t spilledBytes = 0;
};

struct CompiledProgram {
    QString log; ///< Why it has no kernels.
    std::map<std::string, MachineCode> kernels;
};

using CompiledPrograms = std::map<BuildRequest, CompiledProgram>;

bool hasAmdCompiler();

/// With clang and AMD's libraries of built-in functions, for a chip such as "gfx1100".
CompiledPrograms compileForAmd(const QString& chip, const std::vector<BuildRequest>& programs);

/// With this ocloc, for a chip such as "tgllp" that has these extensions.
CompiledPrograms compileForIntel(const QString& ocloc, const QString& chip, const QStringList& extensions,
                                 const std::vector<BuildRequest>& programs);

} // namespace clgauge::test
