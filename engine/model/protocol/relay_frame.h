#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The first worker on another machine loads no driver. It starts the workers that do, and relays their
// streams, so that one login or one allocation carries them all. Each frame is a line that can be picked
// out of whatever else a login prints.
namespace clgauge::relay {

enum class Verb {
    Start, ///< The text is the driver's library.
    Input,
    Kill,
    Ping,   ///< Its number comes back in a Pong: 1 to time a round trip, 0 as a mere sign of life.
    Output, ///< This and those below come from the relay.
    Errors,
    Ended, ///< The text says how.
    Pong
};

struct Frame {
    Verb verb = Verb::Ping;
    std::size_t worker = 0;
    std::string text; ///< Any bytes.
};

/// One line, or for a long Input or Output several.
std::string toLines(const Frame& frame);

/// Nothing for a line that holds no frame.
std::optional<Frame> frameIn(std::string_view line);

} // namespace clgauge::relay
