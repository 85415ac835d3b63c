#pragma once

#include "model/plan.h"

// A run names its files without their folders. The window remembers those for the kernels that it measured.
namespace clgauge::gui {

void rememberFolders(const KernelSetup& measured);

/// Whether the plan has a kernel, with its source. Most exports do not.
bool canBeReopened(const Plan& plan);

/// The set-up of a run's kernel, with the source as it was then. Where its file is not known it has none, so
/// that saving cannot replace another file of that name.
KernelSetup reopenedSetup(const Plan& plan);

} // namespace clgauge::gui
