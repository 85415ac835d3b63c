#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "model/plan.h"

#include <string>
#include <vector>

namespace clgauge {

/// The kernels that any of the builds has, each once.
std::vector<std::string> kernelNames(const std::vector<KernelBuild>& builds);

/// Null where the build has no kernel of that name.
const BuiltKernel* findKernel(const KernelBuild& build, std::string_view name);

/// The kernel as the build that knows most of it has it, so that an OpenCL 1.1 device borrows the parameters
/// from another. Null where none has it.
const BuiltKernel* findKernel(const std::vector<KernelBuild>& builds, std::string_view name);

/// Throws InputError for what can be judged without a build: the macros, the tolerance, the arguments'
/// notation, the local size, and the global size unless it is empty.
void checkSetup(const KernelSetup& setup);

/// The kernel that the set-up names, or the only one. Throws InputError, listing the kernels.
const BuiltKernel& chosenKernel(const KernelSetup& setup, const std::vector<KernelBuild>& builds);

/// The arguments of chosenKernel(), as its build takes them. Throws InputError as that and bindArguments()
/// do.
BoundArguments boundArgumentsOf(const KernelSetup& setup, const std::vector<KernelBuild>& builds);

/// The stated work of one launch, by the unit of its rate. Throws InputError.
std::map<std::string, double> statedWork(const KernelSetup& setup, const Quantities& quantities);

/// The plan that measures the set-up on the devices of its builds. Throws InputError, saying what is missing
/// or wrong: no build, the kernel's name, the global size, an argument, the stated work.
Plan planKernel(KernelSetup setup, std::vector<KernelBuild> builds);

/// The planned kernel's entry among a run's benchmarks.
Benchmark benchmarkOf(const KernelPlan& kernel);

/// The plan as a run holds it: without folders, and not runnable.
Plan recorded(Plan plan);

/// The id of the benchmark that measures the kernel.
std::string benchmarkIdOf(const KernelSetup& setup);

} // namespace clgauge
