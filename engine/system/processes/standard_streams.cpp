#include "system/processes/standard_streams.h"

#ifndef _WIN32
#include <csignal>
#include <fcntl.h>
#include <unistd.h>
#endif

namespace clgauge {

// Windows has no such signals, and its runtime keeps the first three descriptors even without streams.

void fillClosedStreams() {
#ifndef _WIN32
    // open() takes the lowest free number.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    }
#endif
}

void outliveFailedWrites() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

} // namespace clgauge
