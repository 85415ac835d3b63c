#pragma once

#include "model/protocol/messages.h"
#include "system/machine/device_turn.h"
#include "system/machine/wakefulness.h"

#include <optional>

namespace clgauge {

/// Holds a device for a run, in a worker that loads no driver and so outlives those that measure.
class TurnKeeper {
public:
    /// Waits for as long as another run has the device.
    TurnKeeper(const Device& device, const protocol::Send& send);

private:
    std::optional<Wakefulness> awake_; ///< The machine that started the run sees to its own.
    DeviceTurn turn_;
};

} // namespace clgauge
