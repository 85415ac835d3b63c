#pragma once

#include "worker/program/channel.h"

namespace clgauge {

/// Tells of this machine, and then starts workers and relays their streams as supervisor/relay_frame.h
/// describes. Ends them, and this process, when the input closes or stays silent for too long.
[[noreturn]] void relayWorkers(Channel& channel, const protocol::BecomeRelay& request);

} // namespace clgauge
