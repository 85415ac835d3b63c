#pragma once

#include "model/run.h"

class QLayout;

namespace clgauge::gui {

/// For each device that built the kernel: its limits, and whether it takes each of the set-up's launches.
QLayout* launchCards(const Run& machine, const KernelSetup& setup, const std::vector<KernelBuild>& builds);

} // namespace clgauge::gui
