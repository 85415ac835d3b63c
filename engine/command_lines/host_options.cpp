#include "command_lines/host_options.h"

namespace clgauge {

std::vector<std::string> hostOptionsFor(const Run& run) {
    std::vector<std::string> words;
    if (run.hosts.empty())
        return words;
    // One command has one launcher, though the window allows each machine its own.
    const std::string& launcher = run.hosts.front().launcher;
    for (const Host& host : run.hosts) {
        if (host.launcher == launcher && (launcher.empty() || launcher.find("{host}") != std::string::npos))
            words.insert(words.end(), {"--host", host.label});
    }
    if (!launcher.empty())
        words.insert(words.end(), {"--launcher", launcher});
    return words;
}

} // namespace clgauge
