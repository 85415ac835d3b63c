#pragma once

#include "model/run.h"

#include <string>
#include <string_view>

namespace clgauge {

/// What must not end up in a file that is passed around.
struct Identity {
    std::string user;
    std::string machine;
    std::string home;
};

Identity currentIdentity();

/// Drivers' paths and logs can hold all three. They become "<user>", "<machine>" and "~", also those
/// of other machines. Hosts' labels stay, like the run's name and note. Works on a part of a run too.
Run anonymised(Run run, const Identity& identity = currentIdentity());

/// Whether the property tells one card from every other of its model: a UUID, a LUID or a serial number.
bool isHardwareId(std::string_view property);
Run withoutHardwareIds(Run run);

} // namespace clgauge
