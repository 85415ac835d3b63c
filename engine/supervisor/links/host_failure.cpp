#include "supervisor/links/host_failure.h"

#include "text/figures.h"
#include "text/shell_word.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

struct SshPhrase {
    std::string_view text;
    SshFailure failure;
};

// OpenSSH's own from 8.0 to 10.5, and the system's words for errors. Within a line the first row counts.
constexpr auto sshPhrases = std::to_array<SshPhrase>({
    {"Host key verification failed", SshFailure::KeyUnknown},
    {": Permission denied (", SshFailure::LoginRefused},
    {"Too many authentication failures", SshFailure::LoginRefused},
    {"Could not resolve hostname", SshFailure::NameUnknown},
    {"Name or service not known", SshFailure::NameUnknown},
    {": Connection refused", SshFailure::PortClosed},
    {": No route to host", SshFailure::NoRoute},
    {": Network is unreachable", SshFailure::NoRoute},
    {"Connection timed out", SshFailure::TimedOut},
    {"Operation timed out", SshFailure::TimedOut},
    {"Unable to negotiate with", SshFailure::NoCommonAlgorithm},
    {"_exchange_identification: ", SshFailure::Dropped},
    {"banner exchange: ", SshFailure::Dropped},
    {"Connection closed by", SshFailure::Dropped},
    {"Connection reset by", SshFailure::Dropped},
    {"ssh: ", SshFailure::Unexplained},
});

using Phrases = std::initializer_list<std::string_view>;

bool holdsAny(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return text.find(phrase) != std::string_view::npos; });
}

bool saysOf(std::string_view printed, std::string_view subject, Phrases phrases) {
    const std::vector<std::string_view> lines = split(printed, '\n');
    return std::ranges::any_of(
        lines, [&](std::string_view line) { return holdsAny(line, {subject}) && holdsAny(line, phrases); });
}

Finding aboutHost(const HostAddress& host, std::string kind, std::string message, std::string advice,
                  std::string_view printed = {}) {
    return {.kind = std::move(kind),
            .severity = Severity::Error,
            .message = std::move(message),
            .advice = std::move(advice),
            .details = std::string(trimmed(printed)),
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
    if (machine.sendWorker)
        return "Put the clgauge-worker from this release's archive for that machine into ~/.local/bin there, "
               "and do not send this one.";
#ifdef __linux__
    const std::string file = shellWord(host.localWorker.string());
    const char* opening = "Let clgauge send its own, with --send-worker or the box in the machine's dialog. "
                          "Or give it this release's worker";
#else
    const std::string file = "clgauge-worker";
    const char* opening =
        "Get this release's clgauge-worker for that machine's system, and in its folder run";
#endif
    const std::string program = launcherProgram(machine);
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

Finding sshFinding(const HostAddress& host, SshFailure failure, std::string_view printed) {
    const std::string& name = host.machine.name.empty() ? host.label : host.machine.name;
    const auto unreachable = [&](std::string_view cause) {
        return aboutHost(host, "host-unreachable",
                         fmt::format("{} cannot be reached: {}.", host.label, cause),
                         fmt::format("Check that \"ssh {} true\" works without a question.", name), printed);
    };
    switch (failure) {
    case SshFailure::KeyChanged:
        return aboutHost(host, "host-key-untrusted",
                         fmt::format("The host key of {} has changed, so ssh did not log in.", host.label),
                         fmt::format("Ask its administrator whether that is right. \"ssh {}\" says how to "
                                     "remove the old key.",
                                     name),
                         printed);
    case SshFailure::KeyUnknown:
        return aboutHost(host, "host-key-untrusted",
                         fmt::format("The host key of {} is not known, so ssh did not log in.", host.label),
                         fmt::format("Run \"ssh {}\" once, and check the fingerprint that it shows.", name),
                         printed);
    case SshFailure::LoginRefused:
        return aboutHost(host, "host-refused", fmt::format("{} refused your key.", host.label),
                         fmt::format("clgauge never asks for a password or a passphrase. Load your key with "
                                     "\"ssh-add\", or install it there with \"ssh-copy-id {}\".",
                                     name),
                         printed);
    case SshFailure::NameUnknown:
        return unreachable("no address was found for the name");
    case SshFailure::PortClosed:
        return unreachable("Connection refused");
    case SshFailure::NoRoute:
        return unreachable("No route to host");
    case SshFailure::TimedOut:
        return unreachable("Connection timed out");
    case SshFailure::NoCommonAlgorithm:
        return unreachable("it has no algorithm in common with this ssh");
    case SshFailure::Dropped:
        return unreachable("it closed the connection at each try");
    case SshFailure::Unexplained:
        break;
    }
    return unreachable("ssh failed");
}

/// Why the worker cannot run, going by what the shell or the dynamic linker said of it. Empty if they did
/// not.
std::string_view unfitnessOf(std::string_view worker, std::string_view printed) {
    if (saysOf(printed, worker, {"GLIBC_", "shared libraries"}))
        return "a library that it needs is missing or too old";
    if (saysOf(printed, worker, {"Permission denied"}))
        return "it may not be executed";
    if (saysOf(printed, worker, {"format error", "cannot execute"}))
        return "it is built for another system";
    return {};
}

} // namespace

std::optional<SshFailure> sshFailureIn(std::string_view printed) {
    std::optional<SshFailure> found;
    // The last line counts, since a banner comes first and may say anything. But a jump host's failure is
    // followed by the news that the connection has closed.
    for (const std::string_view line : split(printed, '\n')) {
        for (const SshPhrase& phrase : sshPhrases) {
            if (line.find(phrase.text) == std::string_view::npos)
                continue;
            if (!found || mayPass(*found) || !mayPass(phrase.failure))
                found = phrase.failure;
            break;
        }
    }
    if (found == SshFailure::KeyUnknown &&
        printed.find("REMOTE HOST IDENTIFICATION HAS CHANGED") != std::string_view::npos)
        return SshFailure::KeyChanged;
    return found;
}

bool mayPass(SshFailure failure) {
    return failure == SshFailure::Dropped || failure == SshFailure::Unexplained;
}

std::optional<SshFailure> sshFailureOf(const Machine& machine, const LaunchEnding& ending) {
    if (ending.status != sshFailureStatus)
        return std::nullopt;
    const std::optional<SshFailure> told = sshFailureIn(ending.printed);
    return !told && machine.launcher.empty() ? SshFailure::Unexplained : told;
}

Finding launchFailure(const HostAddress& host, const LaunchEnding& ending) {
    constexpr int commandNotFound = 127;
    const std::string& printed = ending.printed;
    if (const auto failure = sshFailureOf(host.machine, ending))
        return sshFinding(host, *failure, printed);

    const bool ssh = host.machine.launcher.empty();
    const std::string_view worker =
        host.machine.worker.empty() ? "clgauge-worker" : fileNameIn(host.machine.worker);
    if (const std::string_view unfit = unfitnessOf(worker, printed); !unfit.empty())
        return aboutHost(host, "worker-missing",
                         fmt::format("The worker on {} cannot run there: {}.", host.label, unfit),
                         "It must be executable, and built for that machine's system and processor. " +
                             installAdvice(host),
                         printed);
    if (saysOf(printed, worker, {"not found", "No such file", "not recognized"}) ||
        (ssh && ending.status == commandNotFound))
        return aboutHost(host, "worker-missing", fmt::format("{} has no {}.", host.label, worker),
                         installAdvice(host), printed);
    return launcherFailure(
        host, fmt::format("ended without starting the worker ({})", ending.description),
        ssh ? fmt::format("Check that \"ssh {} clgauge-worker --version\" works.", host.machine.name)
            : "Check that the launcher works with \"clgauge-worker --version\" after it.",
        printed);
}

Finding workerMismatch(const HostAddress& host, std::string_view difference, std::string_view printed) {
    return aboutHost(host, "worker-mismatch", fmt::format("The worker on {} {}.", host.label, difference),
                     installAdvice(host), printed);
}

Finding workerNotSent(const HostAddress& host, std::string_view cause, std::string_view printed) {
    return aboutHost(host, "worker-missing",
                     fmt::format("The worker cannot be sent to {}, because {}.", host.label, cause),
                     installAdvice(host), printed);
}

Finding launcherFailure(const HostAddress& host, std::string_view flaw, std::string_view advice,
                        std::string_view printed) {
    return aboutHost(host, "launcher-failed",
                     fmt::format("{} cannot be used: {} {}.", host.label,
                                 host.machine.launcher.empty() ? "ssh" : "the launcher", flaw),
                     std::string(advice), printed);
}

Finding severalWorkers(const HostAddress& host) {
    return launcherFailure(host, "starts more than one worker",
                           "Make it start one task, as \"srun -N1 -n1\" does.");
}

Finding hostLost(const HostAddress& host, std::string_view cause, std::string_view printed) {
    return aboutHost(
        host, "host-lost", fmt::format("The link to {} was lost: {}.", host.label, cause),
        "What was measured until then is kept. Check the network, the machine and any time limit "
        "of its scheduler, and run it again.",
        printed);
}

Finding hostChanged(const HostAddress& host, std::string_view difference) {
    return aboutHost(
        host, "host-changed",
        fmt::format("{} now leads to {}, so clgauge did not use it.", host.label, difference),
        fmt::format(
            "List the devices again. Under a scheduler, name the node and take all of it, as in \"{}\".",
            wholeNodeLauncher));
}

Finding coresWithheld(const HostAddress& host, double usable) {
    return {.kind = "cores-withheld",
            .severity = Severity::Note,
            .message = fmt::format("On {} the launcher gives the worker only {}, so a CPU's figures are of "
                                   "that share. It may hold GPUs back too.",
                                   host.label, formatCores(usable)),
            .advice = fmt::format("Under Slurm, this launcher gets the whole node: {}", wholeNodeLauncher),
            .host = host.label};
}

} // namespace clgauge
