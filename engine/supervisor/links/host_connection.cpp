#include "supervisor/links/host_connection.h"

#include "supervisor/hosts/machines.h"
#include "supervisor/links/worker_parcel.h"
#include "system/processes/worker_error.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>
#include <utility>

namespace clgauge {
namespace {

std::string startingLine(const WorkerParcel& parcel) {
    return fmt::format("sh -c '{}'", parcel.script());
}

// Nothing here touches host-key checking, which stays as the user has configured it.
std::vector<std::string> sshWords(const Machine& machine, const WorkerParcel* parcel) {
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
    words.insert(words.end(),
                 {"--", machine.name,
                  parcel                   ? startingLine(*parcel)
                  : machine.worker.empty() ? R"(env PATH="$HOME/.local/bin:$PATH" clgauge-worker)"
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
std::vector<std::string> launcherWordsFor(const Machine& machine, const WorkerParcel* parcel) {
    constexpr std::string_view placeholder = "{host}";
    std::vector<std::string> words = launcherWords(machine.launcher);
    const bool shell = std::ranges::any_of(words, handsCommandToShell);
    for (std::string& word : words) {
        for (std::size_t at = word.find(placeholder); at != std::string::npos;
             at = word.find(placeholder, at))
            word.replace(at, placeholder.size(), machine.name);
    }
    const std::string worker = machine.worker.empty() ? "clgauge-worker" : machine.worker;
    if (!parcel)
        words.push_back(shell ? commandForAnyShell(worker) : worker);
    else if (shell)
        words.push_back(startingLine(*parcel));
    else
        words.insert(words.end(), {"sh", "-c", parcel->script()});
    return words;
}

using namespace std::chrono_literals;

/// By default sshd turns connections away once ten have yet to log in, and many hosts may share one as their
/// jump host.
class LoginTurn {
public:
    explicit LoginTurn(const std::atomic<bool>& stopped) {
        constexpr int mostAtOnce = 8;
        while (++taken > mostAtOnce && !stopped) {
            --taken;
            std::this_thread::sleep_for(20ms);
        }
    }
    ~LoginTurn() { --taken; }
    LoginTurn(const LoginTurn&) = delete;
    LoginTurn& operator=(const LoginTurn&) = delete;

private:
    static inline std::atomic<int> taken = 0;
};

/// The last line that is not empty, cut short if it is long.
std::string lastLineOf(std::string_view printed) {
    constexpr std::size_t longest = 200;
    const std::string_view line = trimmed(split(trimmed(printed), '\n').back()).substr(0, longest);
    return std::string(line.substr(0, line.find_last_not_of('.') + 1));
}

class Handshake {
public:
    Handshake(const HostAddress& host, const SupervisorOptions& options, const std::atomic<bool>& stopped,
              const std::function<void(const std::string&)>& waiting)
        : host_(host), options_(options), stopped_(stopped), waiting_(waiting) {}

    HostConnection attempt() {
        try {
            if (host_.machine.sendWorker)
                parcel_.emplace(host_.localWorker);
            made_.process = std::make_unique<WorkerProcess>(
                launchCommand(host_.machine, options_, parcel_ ? &*parcel_ : nullptr));
        } catch (const InputError& error) {
            return {.failure = workerNotSent(host_, "it cannot be read here", error.what())};
        } catch (const WorkerError& error) {
            return {.failure = launcherFailure(
                        host_, "does not start",
                        host_.machine.launcher.empty()
                            ? "Install the OpenSSH client (on Debian and Ubuntu, openssh-client)."
                            : "Check the launcher's first word. No shell reads a launcher.",
                        error.what())};
        }
        try {
            made_.failure = shakeHands();
        } catch (const InputError& error) {
            made_.failure = workerMismatch(host_, "cannot be understood", error.what());
        }
        if (made_.failure || stopped_) {
            made_.process->dismiss(greeted_ ? 2s : 0s);
            made_.process.reset();
        }
        if (stopped_)
            made_.failure.reset();
        return std::move(made_);
    }

    /// Whether the attempt failed in a way that the next may not.
    bool deservesAnother() const { return deservesAnother_; }

private:
    std::optional<Finding> shakeHands() {
        const std::chrono::milliseconds login =
            std::max<std::chrono::milliseconds>(60s, silenceLimit(options_));
        const auto first = next(host_.machine.launcher.empty() ? std::optional(login) : std::nullopt);
        const auto* hello = first ? std::get_if<protocol::Hello>(&*first) : nullptr;
        if (!hello) {
            if (const auto refusal = parcel_ ? parcel_->refusalIn(printed()) : std::nullopt)
                return workerNotSent(host_, *refusal, errors_);
            const LaunchEnding ending{
                made_.process->exitStatus(),
                made_.process->ending().value_or(fmt::format("no greeting in {} s", login / 1s)), printed()};
            const auto failure = sshFailureOf(host_.machine, ending);
            deservesAnother_ = failure && mayPass(*failure);
            return launchFailure(host_, ending);
        }
        greeted_ = true;
        if (hello->protocol != protocol::version)
            return workerMismatch(host_, fmt::format("speaks protocol version {}, but this clgauge speaks "
                                                     "version {}",
                                                     hello->protocol, protocol::version));
        made_.benchmarks = hello->benchmarks;

        // The relay waits longer than we do, so that it is never the first to give up on a slow link.
        made_.process->write(toLine(protocol::Request(protocol::BecomeRelay{2 * silenceLimit(options_)})));
        auto second = next(silenceLimit(options_));
        if (auto* ready = second ? std::get_if<protocol::RelayReady>(&*second) : nullptr) {
            made_.facts = std::move(*ready);
            return std::nullopt;
        }
        if (second)
            return severalWorkers(host_);
        if (made_.process->exitStatus() == sshFailureStatus)
            return hostLost(host_, "ssh ended", errors_);
        return launcherFailure(host_, "does not pass its standard input on to the worker",
                               "Make it do so: docker and kubectl need -i, and ssh must not have -n.",
                               printed());
    }

    /// The next greeting or answer to BecomeRelay. A banner may precede it, and need not end with a newline.
    std::optional<protocol::Message> next(std::optional<std::chrono::milliseconds> limit) {
        WorkerProcess& process = *made_.process;
        std::string& output = process.output();
        const auto started = process.now();
        std::size_t searched = 0;
        while (!stopped_ && !(limit && process.now() - started > *limit)) {
            if (const std::size_t end = output.find('\n', searched); end != std::string::npos) {
                const std::string line = output.substr(0, end + 1);
                output.erase(0, end + 1);
                searched = 0;
                if (parcel_ && WorkerParcel::askedForIn(line) && !std::exchange(sent_, true)) {
                    process.write(parcel_->bytes());
                    // ssh notices a dead link by itself, and a slow one needs its time.
                    limit = limit ? std::optional(*limit + 10min) : std::nullopt;
                    continue;
                }
                const std::size_t start = startOfGreeting(line);
                appendBounded(banner_, line.substr(0, start), longestBanner);
                if (start != std::string::npos)
                    return protocol::parseMessage(std::string_view(line).substr(start));
                continue;
            }
            if (output.size() > protocol::longestLine)
                throw InputError("it sends a line without end");
            if (process.ending())
                break;
            searched = output.size();
            process.wait(50ms);
            appendBounded(errors_, process.takeErrors());
            waiting_(lastLineOf(errors_));
        }
        return std::nullopt;
    }

    std::string printed() const {
        std::string text = banner_;
        appendBounded(text, made_.process->output(), longestBanner);
        return text + "\n" + errors_;
    }

    static constexpr std::size_t longestBanner = 2048;

    const HostAddress& host_;
    const SupervisorOptions& options_;
    const std::atomic<bool>& stopped_;
    const std::function<void(const std::string&)>& waiting_;
    HostConnection made_;
    std::string banner_;
    std::string errors_;
    std::optional<WorkerParcel> parcel_;
    bool sent_ = false;
    bool greeted_ = false;
    bool deservesAnother_ = false;
};

} // namespace

ProcessCommand launchCommand(const Machine& machine, [[maybe_unused]] const SupervisorOptions& options,
                             const WorkerParcel* parcel) {
    // BatchMode reaches neither the ssh of a ProxyJump nor one in a launcher.
    ProcessCommand command{.words = machine.launcher.empty() ? sshWords(machine, parcel)
                                                             : launcherWordsFor(machine, parcel),
                           .variables = {{"SSH_ASKPASS_REQUIRE", "never"}},
                           .isLauncher = true};
#ifndef _WIN32
    // A scheduler hands the PATH on to nodes that share this file system, where the worker needs no copy.
    if (const char* path = std::getenv("PATH"); path && !machine.launcher.empty())
        command.variables["PATH"] = std::string(path) + ":" + options.worker.parent_path().string();
#endif
    return command;
}

std::size_t startOfGreeting(std::string_view line) {
    return std::min(line.find(R"({"type":"hello")"), line.find(R"({"type":"relay-ready")"));
}

std::chrono::milliseconds silenceLimit(const SupervisorOptions& options) {
    return std::max<std::chrono::milliseconds>(options.deadline.value_or(30s), 5s);
}

HostConnection connectTo(const HostAddress& host, const SupervisorOptions& options,
                         const std::atomic<bool>& stopped,
                         const std::function<void(const std::string&)>& waiting) {
    constexpr int mostAttempts = 4;
    std::optional<LoginTurn> turn;
    if (host.machine.launcher.empty())
        turn.emplace(stopped);
    for (int attempt = 1; !stopped; ++attempt) {
        Handshake handshake(host, options, stopped, waiting);
        HostConnection connection = handshake.attempt();
        if (!handshake.deservesAnother() || attempt == mostAttempts)
            return connection;
        // Those that were turned away together must not come back together.
        const std::size_t pauses = (5 + std::hash<std::string>()(host.label) % 10) * attempt;
        for (std::size_t pause = 0; pause < pauses && !stopped; ++pause)
            std::this_thread::sleep_for(50ms);
    }
    return {};
}

} // namespace clgauge
