#pragma once

#include "model/run.h"
#include "supervisor/hosts/machines.h"

namespace clgauge {

/// The command that asks for this plan, with the machines' whole names, launchers and workers' paths: for the
/// user to paste, never for a file. Machines that differ in more than their names get a line each.
std::string commandFor(const Run& run, const Plan& plan, const std::vector<Machine>& machines);

} // namespace clgauge
