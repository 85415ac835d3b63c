#include "supervisor/host_failure.h"

#include "analysis/format.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

using Phrases = std::initializer_list<std::string_view>;

bool holdsAny(std::string_view text, Phrases phrases) {
    return std::any_of(phrases.begin(), phrases.end(),
                       [&](std::string_view phrase) { return text.find(phrase) != std::string_view::npos; });
}

/// The last one, since a banner comes first and may say anything.
std::string lineWith(std::string_view printed, Phrases phrases, std::string_view also = {}) {
    std::string_view found;
    for (const std::string_view line : split(printed, '\n')) {
        if (holdsAny(line, phrases) && holdsAny(line, {also}))
            found = line;
    }
    return lastLineOf(found);
}

// ssh names the user that it logged in as, whom only its configuration knows.
std::string withoutLoginName(std::string_view printed) {
    std::string text;
    for (std::string_view line : split(trimmed(printed), '\n')) {
        if (holdsAny(line, {": Permission denied ("}))
            line.remove_prefix(line.rfind('@', line.find(' ')) + 1);
        text.append(text.empty() ? "" : "\n").append(line);
    }
    return text;
}

Finding aboutHost(const HostAddress& host, std::string kind, std::string message, std::string advice,
                  std::string_view printed = {}) {
    return {.kind = std::move(kind),
            .severity = Severity::Error,
            .message = std::move(message),
            .advice = std::move(advice),
            .details = withoutLoginName(printed),
            .host = host.label};
}

std::string scpTarget(const std::string& name) {
    const std::size_t start = name.rfind('@') + 1;
    if (name.find(':', start) == std::string::npos)
        return name;
    return fmt::format("{}[{}]", name.substr(0, start), name.substr(start));
}

std::string installAdvice(const HostAddress& host) {
    const Machine& machine = host.machine;
#ifdef __linux__
    const std::string file = shellWord(host.localWorker.string());
    const char* opening = "Give it this release's worker";
#else
    const std::string file = "clgauge-worker";
    const char* opening =
        "Get this release's clgauge-worker for that machine's system, and in its folder run";
#endif
    const std::string program = launcherOutline(machine);
    std::string command;
    if (machine.launcher.empty() && machine.worker.empty())
        command = fmt::format("ssh {} 'mkdir -p ~/.local/bin'; scp {} {}", machine.name, file,
                              shellWord(scpTarget(machine.name) + ":.local/bin/"));
    else if (machine.launcher.empty())
        command = fmt::format("scp {} {}", file, shellWord(scpTarget(machine.name) + ":" + machine.worker));
    else if (program.starts_with("adb"))
        return "Build clgauge-worker for Android, run \"adb push clgauge-worker /data/local/tmp/\", and add: "
               "--remote-worker /data/local/tmp/clgauge-worker";
    else if (program.starts_with("docker") || program.starts_with("podman"))
        return fmt::format(
            "{}. Add to the launcher, before the image: -v {}:/usr/local/bin/clgauge-worker:ro", opening,
            file);
    else
        return fmt::format("{}. If it shares this file system, add --remote-worker {}; otherwise copy that "
                           "file there, as with \"scp {} {}:\", and give its new path.",
                           opening, file, file, machine.name.empty() ? "HOST" : scpTarget(machine.name));
    return fmt::format("{}: {}", opening, command);
}

Finding sshFailure(const HostAddress& host, std::string_view printed) {
    const std::string& name = host.machine.name.empty() ? host.label : host.machine.name;
    if (holdsAny(printed, {"REMOTE HOST IDENTIFICATION HAS CHANGED"}))
        return aboutHost(host, "host-key-untrusted",
                         fmt::format("The host key of {} has changed, so ssh did not log in.", host.label),
                         fmt::format("Ask its administrator whether that is right. \"ssh {}\" says how to "
                                     "remove the old key.",
                                     name),
                         printed);
    if (holdsAny(printed, {"Host key verification failed"}))
        return aboutHost(host, "host-key-untrusted",
                         fmt::format("The host key of {} is not known, so ssh did not log in.", host.label),
                         fmt::format("Run \"ssh {}\" once, and check the fingerprint that it shows.", name),
                         printed);
    if (const std::string line =
            lineWith(printed, {"Permission denied (", "Too many authentication failures"});
        !line.empty())
        return aboutHost(
            host, "host-refused",
            fmt::format("{} refused your key: {}.", host.label, line.substr(line.rfind(": ") + 2)),
            fmt::format("clgauge never asks for a password or a passphrase. Load your key with "
                        "\"ssh-add\", or install it there with \"ssh-copy-id {}\".",
                        name),
            printed);
    std::string cause = lineWith(printed, {"ssh: ", "kex_exchange_identification: "});
    cause = cause.empty() ? lastLineOf(printed) : cause.substr(cause.rfind(": ") + 2);
    return aboutHost(
        host, "host-unreachable",
        fmt::format("{} cannot be reached: {}.", host.label, cause.empty() ? "ssh failed" : cause),
        fmt::format("Check that \"ssh {} true\" works without a question.", name), printed);
}

} // namespace

std::string lastLineOf(std::string_view printed) {
    constexpr std::size_t longest = 200;
    const std::string_view line = trimmed(split(trimmed(printed), '\n').back()).substr(0, longest);
    return std::string(line.substr(0, line.find_last_not_of('.') + 1));
}

bool wasTurnedAway(std::string_view printed) {
    return holdsAny(printed, {"_exchange_identification: "});
}

Finding launchFailure(const HostAddress& host, std::string_view ending, std::string_view printed) {
    const bool ssh = host.machine.launcher.empty();
    if (ending == "exit status 255" &&
        (ssh || holdsAny(printed, {"ssh: ", "Permission denied (", "Host key verification failed"})))
        return sshFailure(host, printed);

    const std::string worker = host.machine.worker.empty()
                                   ? "clgauge-worker"
                                   : host.machine.worker.substr(host.machine.worker.find_last_of("/\\") + 1);
    const std::string unfit = lineWith(
        printed, {"GLIBC_", "format error", "cannot execute", "Permission denied", "shared libraries"},
        worker);
    if (!unfit.empty())
        return aboutHost(host, "worker-missing",
                         fmt::format("The worker on {} cannot run there: {}.", host.label, unfit),
                         "It must be executable, and built for that machine's system and processor. " +
                             installAdvice(host),
                         printed);
    if (!lineWith(printed, {"not found", "No such file", "not recognized"}, worker).empty() ||
        (ssh && ending == "exit status 127"))
        return aboutHost(host, "worker-missing", fmt::format("{} has no {}.", host.label, worker),
                         installAdvice(host), printed);
    const std::string words = lastLineOf(printed);
    return launcherFailure(
        host,
        fmt::format("ended without starting the worker ({}){}{}", ending, words.empty() ? "" : ": ", words),
        ssh ? fmt::format("Check that \"ssh {} clgauge-worker --version\" works.", host.machine.name)
            : "Check that the launcher works with \"clgauge-worker --version\" after it.",
        printed);
}

Finding workerMismatch(const HostAddress& host, std::string_view difference) {
    return aboutHost(host, "worker-mismatch", fmt::format("The worker on {} {}.", host.label, difference),
                     installAdvice(host));
}

Finding launcherFailure(const HostAddress& host, std::string_view flaw, std::string_view advice,
                        std::string_view printed) {
    return aboutHost(host, "launcher-failed",
                     fmt::format("{} cannot be used: {} {}.", host.label,
                                 host.machine.launcher.empty() ? "ssh" : "the launcher", flaw),
                     std::string(advice), printed);
}

Finding hostLost(const HostAddress& host, std::string_view cause, std::string_view printed) {
    return aboutHost(
        host, "host-lost", fmt::format("The link to {} was lost: {}.", host.label, cause),
        "What was measured until then is kept. Check the network, the machine and any time limit "
        "of its scheduler, and run it again.",
        printed);
}

Finding hostChanged(const HostAddress& host, std::string_view difference) {
    return aboutHost(host, "host-changed",
                     fmt::format("{} now leads to {}, so clgauge did not use it.", host.label, difference),
                     "List the devices again. Under a scheduler, name the node and take all of it, as in "
                     "\"srun -N1 --exclusive -w {host}\".");
}

} // namespace clgauge
