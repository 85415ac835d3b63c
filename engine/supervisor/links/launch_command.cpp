#include "supervisor/links/launch_command.h"

#include "supervisor/hosts/remote_path.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace clgauge {
namespace {

// Nothing here touches host-key checking, which stays as the user has configured it.
std::vector<std::string> sshWords(const Machine& machine) {
    std::vector<std::string> words{"ssh", "-T", "-x"};
    // A quieter log level would hide that a key was refused, and the login would be tried again.
    // The last three undo what suits a user's interactive logins only. A master that ended with this link
    // would take the user's other sessions with it; one that is there already is still used.
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=20", "ServerAliveInterval=15", "ServerAliveCountMax=4",
          "LogLevel=INFO", "RemoteCommand=none", "ClearAllForwardings=yes", "ControlMaster=no"})
        words.insert(words.end(), {"-o", option});
    // A login without a terminal reads no profile, so the one folder that a user can install into is not on
    // its PATH.
    words.insert(words.end(), {"--", machine.name,
                               machine.worker.empty() ? R"(env PATH="$HOME/.local/bin:$PATH" clgauge-worker)"
                                                      : commandForAnyShell(machine.worker)});
    return words;
}

// These join their arguments into a line for a shell, also as in "sshpass -e ssh" or "tsh ssh". Others start
// the program that the word names.
bool handsCommandToShell(const std::string& word) {
    constexpr std::array<std::string_view, 6> programs{"ssh", "autossh", "dbclient", "plink", "rsh", "adb"};
    std::string_view name = fileNameIn(word);
    if (name.ends_with(".exe"))
        name.remove_suffix(4);
    return contains(programs, name);
}

// After the splitting, so that a name stays within its word.
std::vector<std::string> launcherWordsFor(const Machine& machine) {
    constexpr std::string_view placeholder = "{host}";
    std::vector<std::string> words = launcherWords(machine.launcher);
    const bool shell = std::ranges::any_of(words, handsCommandToShell);
    for (std::string& word : words) {
        for (std::size_t at = word.find(placeholder); at != std::string::npos;
             at = word.find(placeholder, at))
            word.replace(at, placeholder.size(), machine.name);
    }
    const std::string worker = machine.worker.empty() ? "clgauge-worker" : machine.worker;
    words.push_back(shell ? commandForAnyShell(worker) : worker);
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
