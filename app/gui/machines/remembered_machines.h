#pragma once

#include "supervisor/hosts/machines.h"

#include <vector>

// The other machines, in the user's settings.
namespace clgauge::gui {

/// Leaves out an entry that is not valid, since the settings can be edited by hand.
std::vector<Machine> rememberedMachines();

/// Keeps what another window has added meanwhile.
void rememberChange(const std::vector<Machine>& before, const std::vector<Machine>& after);

/// A machine whose name is in the list already takes that one's place. Throws InputError.
std::vector<Machine> withMachines(std::vector<Machine> machines, const std::vector<Machine>& added);

} // namespace clgauge::gui
