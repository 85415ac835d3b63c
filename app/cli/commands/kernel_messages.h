#pragma once

#include "cli/terminal/terminal.h"
#include "kernel/arguments/argument_matching.h"
#include "kernel/arguments/bound_arguments.h"
#include "kernel/building/simulation.h"
#include "model/run.h"

// What the kernel command says of a source before anything is measured, and so in no report.
namespace clgauge::cli {

/// What each compiler said, once for all the devices that said the same.
void printBuildLogs(Terminal& terminal, const Run& run, const KernelSetup& setup,
                    const std::vector<KernelBuild>& builds, Medium medium);

/// Of structs, which may have hundreds: every field, or those that are given or guessed.
enum class FieldsShown { All, Chosen };

void printArguments(Terminal& terminal, const KernelSetup& setup, const BuiltKernel& kernel,
                    FieldsShown fields = FieldsShown::Chosen);

/// Each kernel's arguments, and for each device its limits and whether the sizes are valid.
void printKernels(Terminal& terminal, const Run& run, const KernelSetup& setup,
                  const std::vector<KernelBuild>& builds);

void printSimulation(Terminal& terminal, const KernelSetup& setup, const Simulation& simulation,
                     Medium medium);

/// Asks for the arguments, with the command of these words to complete.
void printMissing(Terminal& terminal, const MissingArguments& missing, const std::vector<std::string>& words);

} // namespace clgauge::cli
