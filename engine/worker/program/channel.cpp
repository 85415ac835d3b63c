#include "worker/program/channel.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/syscall.h>
#endif

namespace clgauge {
namespace {

// The linkers that drivers start must not inherit the copy.
int privateCopy(int descriptor) {
#ifdef _WIN32
    const int copy = _dup(descriptor);
    _setmode(copy, _O_BINARY);
    SetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(copy)), HANDLE_FLAG_INHERIT, 0);
    return copy;
#else
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
#endif
}

} // namespace

Channel::Channel() {
#ifdef SYS_close_range
    // libuv passes on whatever a library of the parent's left inheritable, and libdbus waits for such a pipe
    // to close.
    syscall(SYS_close_range, 3U, ~0U, 0U);
#endif
    input_ = privateCopy(0);
    output_ = privateCopy(1);
    dup2(2, 1);
#ifdef _WIN32
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
    dup2(open("NUL", O_RDONLY), 0);
#else
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
#endif
    // What a driver printed just before it crashed matters most.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
}

bool Channel::writeRaw(std::string_view text) const {
    while (!text.empty()) {
        const auto written = write(output_, text.data(), static_cast<unsigned>(text.size()));
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            text.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

void Channel::send(const protocol::Message& message) {
    const std::string line = toLine(message);
    const std::scoped_lock lock(mutex_);
    if (!writeRaw(line))
        std::_Exit(EXIT_FAILURE);
}

std::optional<std::string> Channel::readLine() {
    std::array<char, 16384> buffer{};
    while (unread_.find('\n') == std::string::npos) {
        const auto count = read(input_, buffer.data(), static_cast<unsigned>(buffer.size()));
        if (count == 0 || (count < 0 && errno != EINTR) || unread_.size() > protocol::longestLine)
            return std::nullopt;
        if (count > 0)
            unread_.append(buffer.data(), static_cast<std::size_t>(count));
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

} // namespace clgauge
