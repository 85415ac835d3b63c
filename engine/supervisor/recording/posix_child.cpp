// libuv would reset the signals that the program is to inherit, so that one under nohup died with its
// terminal.
#ifndef _WIN32

#include "supervisor/recording/child_output.h"
#include "supervisor/recording/child_program.h"
#include "system/files/utf8_path.h"
#include "system/processes/process_texts.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <future>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#else
#include <sys/prctl.h>
#endif

namespace clgauge {
namespace {

using SignalAction = struct sigaction;

bool isIgnored(int number) {
    SignalAction action{};
    return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Before main() ignores them for its own sake.
const std::array<std::pair<int, bool>, 2> ignoredAtStart{
    {{SIGPIPE, isIgnored(SIGPIPE)}, {SIGXFSZ, isIgnored(SIGXFSZ)}}};

constexpr std::array relayedSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
std::atomic<pid_t> relayTarget;

// What the terminal sends has reached the program already, except the hang-up that a session's leader gets.
void relaySignal(int number, siginfo_t* info, void* /*context*/) {
    const int error = errno;
    const pid_t target = relayTarget;
#ifdef __APPLE__
    const bool fromProcess = info->si_pid != 0;
#else
    const bool fromProcess = info->si_code <= 0;
#endif
    if (target > 0 && (fromProcess ? info->si_pid != target : number == SIGHUP && getsid(0) == getpid()))
        ::kill(target, number);
    errno = error;
}

/// Both ends close at exec().
struct ChildPipe {
    std::array<int, 2> ends{-1, -1};

    ChildPipe() = default;
    ChildPipe(const ChildPipe&) = delete;
    ChildPipe& operator=(const ChildPipe&) = delete;
    ~ChildPipe() {
        closeEnd(0);
        closeEnd(1);
    }

    bool open() {
#ifdef __APPLE__
        return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
               fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
        return pipe2(ends.data(), O_CLOEXEC) == 0;
#endif
    }

    void closeEnd(std::size_t end) {
        if (ends[end] >= 0)
            close(std::exchange(ends[end], -1));
    }
};

ChildExit awaitExit(pid_t pid) {
    // It is left to be reaped, so that its id stays its own.
    siginfo_t info{};
    while (waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    const bool exited = info.si_code == CLD_EXITED;
    return {exited ? info.si_status : 0, exited ? 0 : info.si_status, std::chrono::steady_clock::now()};
}

} // namespace

struct ChildProgram::State {
    pid_t pid = -1;
    bool inTerminal = true;
    bool askedToEnd = false;
    ChildPipe printed;
    std::map<int, SignalAction> replaced;
    std::shared_future<ChildExit> exit;

    ~State() {
        if (pid > 0) {
            if (askedToEnd || !exit.valid() || !hasEnded({}))
                send(SIGKILL);
            if (exit.valid())
                exit.wait();
            relayTarget = 0;
            waitpid(pid, nullptr, 0);
        }
        for (const auto& [number, action] : replaced)
            sigaction(number, &action, nullptr);
    }

    bool hasEnded(std::chrono::milliseconds limit) const {
        return exit.wait_for(limit) == std::future_status::ready;
    }

    void send(int number) const { ::kill(inTerminal ? pid : -pid, number); }

    void takeSignals() {
        SignalAction action{};
        // Or its status would be thrown away.
        if (isIgnored(SIGCHLD))
            sigaction(SIGCHLD, &action, &replaced[SIGCHLD]);
        action.sa_sigaction = relaySignal;
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        for (const int number : relayedSignals) {
            if (inTerminal && !isIgnored(number))
                sigaction(number, &action, &replaced[number]);
        }
    }

    // Between fork() and exec(), where nothing may allocate. Returns on failure.
    void becomeProgram(char** arguments, char** variables, const char* folder, const sigset_t& mask) const {
        for (const int number : relayedSignals) {
            if (!isIgnored(number))
                std::signal(number, SIG_DFL);
        }
        for (const auto& [number, ignored] : ignoredAtStart)
            std::signal(number, ignored ? SIG_IGN : SIG_DFL);
        if (replaced.contains(SIGCHLD))
            std::signal(SIGCHLD, SIG_IGN);
#ifndef __APPLE__
        // The one signal that cannot be relayed.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        if (!inTerminal &&
            (setsid() < 0 || dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
             dup2(printed.ends[1], STDOUT_FILENO) < 0 || dup2(printed.ends[1], STDERR_FILENO) < 0))
            return;
        if (*folder != '\0' && chdir(folder) != 0)
            return;
        sigprocmask(SIG_SETMASK, &mask, nullptr);
        environ = variables;
        execvp(arguments[0], arguments);
    }

    // Returns the error's number, or 0.
    int start(char** arguments, char** variables, const char* folder) {
        ChildPipe failure;
        if (!failure.open() || (!inTerminal && !printed.open()))
            return errno;
        sigset_t all, mask;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &mask);
        takeSignals();
        pid = fork();
        int error = pid < 0 ? errno : 0;
        if (pid == 0) {
            becomeProgram(arguments, variables, folder, mask);
            error = errno;
            _exit(write(failure.ends[1], &error, sizeof error) < 0 ? 126 : 127);
        }
        if (inTerminal)
            relayTarget = pid;
        pthread_sigmask(SIG_SETMASK, &mask, nullptr);
        printed.closeEnd(1);
        failure.closeEnd(1);
        while (read(failure.ends[0], &error, sizeof error) < 0 && errno == EINTR) {
        }
        return error;
    }

    bool readOutput(int milliseconds, std::string& output) {
        pollfd watched{printed.ends[0], POLLIN, 0};
        if (poll(&watched, 1, milliseconds) <= 0)
            return false;
        std::array<char, 65536> buffer;
        const ssize_t count = read(watched.fd, buffer.data(), buffer.size());
        if (count > 0)
            appendToTail(output, {buffer.data(), static_cast<std::size_t>(count)});
        else if (count == 0)
            printed.closeEnd(0);
        return count > 0;
    }
};

ChildProgram::ChildProgram(const ProgramRequest& request, const std::map<std::string, std::string>& variables)
    : state_(std::make_unique<State>()) {
    state_->inTerminal = request.inTerminal;
    std::vector<std::string> words = request.words;
    std::vector<std::string> lines = environmentWith(variables);
    if (const int error =
            state_->start(pointersTo(words).data(), pointersTo(lines).data(), request.folder.c_str()))
        refuseFile("start", pathFromUtf8(words.front()), std::generic_category().message(error));
    state_->exit = std::async(std::launch::async, awaitExit, state_->pid);
}

ChildProgram::~ChildProgram() = default;

std::optional<ChildExit> ChildProgram::wait(std::chrono::milliseconds limit, std::string& output) {
    // Not until the pipe's end, which a child of the program's may hold open.
    const auto end = std::chrono::steady_clock::now() + limit;
    while (state_->printed.ends[0] >= 0 && !state_->hasEnded({})) {
        if (std::chrono::steady_clock::now() >= end)
            return std::nullopt;
        state_->readOutput(20, output);
    }
    if (!state_->hasEnded(limit))
        return std::nullopt;
    for (int reads = 0; reads < 16 && state_->readOutput(0, output); ++reads) {
    }
    return state_->exit.get();
}

void ChildProgram::askToEnd() {
    state_->askedToEnd = true;
    state_->send(SIGTERM);
}

void ChildProgram::kill() {
    state_->send(SIGKILL);
}

int endLike(const ProgramEnding& ending) {
    if (ending.signal != 0) {
        std::fflush(nullptr);
        // The program has left its own core, if any.
        const rlimit none{};
        setrlimit(RLIMIT_CORE, &none);
#ifndef __APPLE__
        prctl(PR_SET_DUMPABLE, 0);
#endif
        std::signal(ending.signal, SIG_DFL);
        std::raise(ending.signal);
    }
    return ending.status;
}

} // namespace clgauge

#undef environ
#endif
