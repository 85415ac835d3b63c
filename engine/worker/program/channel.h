#pragma once

#include "model/protocol/messages.h"

#include <mutex>
#include <optional>
#include <string>

namespace clgauge {

/// The worker's end of the conversation. Making one takes private copies of standard input and output and
/// points descriptor 1 at standard error, so that nothing a driver prints can pass for a message.
class Channel {
public:
    Channel();

    /// From any thread. Ends the process if the supervisor is gone.
    void send(const protocol::Message& message);

    /// Blocks. Nothing once the input is closed.
    std::optional<std::string> readLine();

    /// Takes no lock and allocates nothing, so a signal handler may call it.
    bool writeRaw(std::string_view text) const;

private:
    int input_;
    int output_;
    std::string unread_;
    std::mutex mutex_;
};

} // namespace clgauge
