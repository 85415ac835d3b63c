#include "supervisor/launch_command.h"

#include <cstdlib>

namespace clgauge {
namespace {

// Nothing here touches host-key checking, which stays as the user has configured it.
std::vector<std::string> sshWords(const Machine& machine) {
    std::vector<std::string> words{"ssh", "-T", "-x"};
    // The last three undo what suits a user's interactive logins only. A master that ended with this link
    // would take the user's other sessions with it; one that is there already is still used.
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=20", "ServerAliveInterval=15", "ServerAliveCountMax=4",
          "RemoteCommand=none", "ClearAllForwardings=yes", "ControlMaster=no"})
        words.insert(words.end(), {"-o", option});
    // A login without a terminal reads no profile, so the one folder that a user can install into is not on
    // its PATH.
    words.insert(words.end(), {"--", machine.name,
                               machine.worker.empty() ? R"(env PATH="$HOME/.local/bin:$PATH" clgauge-worker)"
                                                      : machine.worker});
    return words;
}

// After the splitting, so that a name stays within its word.
std::vector<std::string> launcherWordsFor(const Machine& machine) {
    constexpr std::string_view placeholder = "{host}";
    std::vector<std::string> words = launcherWords(machine.launcher);
    for (std::string& word : words) {
        for (std::size_t at = word.find(placeholder); at != std::string::npos;
             at = word.find(placeholder, at))
            word.replace(at, placeholder.size(), machine.name);
    }
    words.push_back(machine.worker.empty() ? "clgauge-worker" : machine.worker);
    return words;
}

} // namespace

ProcessCommand launchCommand(const Machine& machine, [[maybe_unused]] const SupervisorOptions& options) {
    // BatchMode reaches neither the ssh of a ProxyJump nor one in a launcher.
    ProcessCommand command{.words = machine.launcher.empty() ? sshWords(machine) : launcherWordsFor(machine),
                           .variables = {{"SSH_ASKPASS_REQUIRE", "never"}},
                           .isLauncher = true};
#ifndef _WIN32
    // A scheduler hands the PATH on to nodes that share this file system, where the worker needs no copy.
    if (const char* path = std::getenv("PATH"); path && !machine.launcher.empty())
        command.variables["PATH"] = std::string(path) + ":" + options.worker.parent_path().string();
#endif
    return command;
}

} // namespace clgauge
