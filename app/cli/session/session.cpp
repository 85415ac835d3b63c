#include "cli/session/session.h"

#include "cli/terminal/progress_bar.h"
#include "rules/trust.h"
#include "supervisor/hosts/host_file.h"
#include "supervisor/jobs/planning.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#endif

namespace clgauge::cli {
namespace {

std::atomic<Supervisor*> interruptible;

void onSignal(int signal) {
    // Windows resets the handler before it calls it.
    std::signal(signal, onSignal);
    if (Supervisor* supervisor = interruptible.load())
        supervisor->stop();
}

#ifdef _WIN32
// Windows ends the process as soon as this returns, and otherwise grants it five seconds.
BOOL WINAPI onConsoleEvent(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return FALSE;
    onSignal(SIGTERM);
    Sleep(INFINITE);
    return TRUE;
}
#endif

std::chrono::milliseconds deadlineFrom(std::string_view given) {
    constexpr double shortest = 0.001;
    constexpr double longest = 86400;
    const std::string text(trimmed(given));
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end != '\0' || !(seconds >= shortest && seconds <= longest))
        throw InputError(fmt::format("--deadline takes seconds from {} to {}, such as 2.5, but got \"{}\".",
                                     shortest, longest, text));
    return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

std::size_t parallelFrom(std::string_view text) {
    const auto count = parseCount(trimmed(text));
    if (!count || *count == 0 || *count > mostInParallel)
        throw InputError(fmt::format("--parallel takes a whole number from 1 to {}, but got \"{}\".",
                                     mostInParallel, text));
    return *count;
}

std::vector<Machine> machinesFrom(const Arguments& arguments) {
    // An unset variable in a script must not turn one kind of machine into another.
    const auto given = [](const char* option, const std::string& value) {
        if (trimmed(value).empty())
            throw InputError(fmt::format("{} got an empty value.", option));
        return value;
    };
    Machine machine{.launcher = arguments.launcher ? given("--launcher", *arguments.launcher) : "",
                    .worker = arguments.remoteWorker ? given("--remote-worker", *arguments.remoteWorker) : "",
                    .sendWorker = arguments.sendWorker};
    std::vector<std::string> names;
    for (const std::string& list : arguments.hosts) {
        const std::vector<std::string> listed = expandHostList(given("--host", list));
        names.insert(names.end(), listed.begin(), listed.end());
    }
    for (const std::string& file : arguments.hostFiles) {
        const std::vector<std::string> listed = readHostFile(pathFromUtf8(file));
        names.insert(names.end(), listed.begin(), listed.end());
    }
    std::vector<Machine> machines;
    for (const std::string& name : names) {
        machine.name = name;
        addMachine(machines, machine);
    }
    if (names.empty() && arguments.launcher)
        addMachine(machines, machine);
    if (machines.empty() && (arguments.remoteWorker || arguments.sendWorker || arguments.parallel))
        throw InputError(
            fmt::format("{} applies to other machines only. Add --host, --host-file or --launcher.",
                        arguments.parallel     ? "--parallel"
                        : arguments.sendWorker ? "--send-worker"
                                               : "--remote-worker"));
    return machines;
}

SupervisorOptions optionsFrom(const Arguments& arguments) {
    SupervisorOptions options{.machines = machinesFrom(arguments), .keepLinks = true};
    if (arguments.deadline)
        options.deadline = deadlineFrom(*arguments.deadline);
    if (arguments.parallel)
        options.parallel = parallelFrom(*arguments.parallel);
    return options;
}

} // namespace

Session::Session(const Arguments& arguments) : supervisor_(optionsFrom(arguments)) {
    interruptible = &supervisor_;
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
#ifdef _WIN32
    std::signal(SIGBREAK, onSignal);
    // Last, so that it is called before the handler behind signal().
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
#else
    // Under nohup it is ignored, and must stay so.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
        std::signal(SIGHUP, onSignal);
#endif
}

Session::~Session() {
    interruptible = nullptr;
}

Run Session::discover() {
    ProgressBar progress("Listing devices");
    return supervisor_.discover(progress.observer());
}

std::vector<std::string> Session::select(const Run& run, const std::vector<std::string>& words) {
    // Where no host has answered, a word is not to blame for matching none of their devices.
    const bool unanswered = usualDevices(run).empty();
    std::vector<std::string> ids;
    try {
        if (!supervisor_.stopped())
            ids = selectDevices(run, words);
    } catch (const InputError&) {
        if (!unanswered)
            throw;
    }
    noneChosen_ = ids.empty();
    return ids;
}

ExitStatus Session::statusOf(const Run& run) const {
    if (supervisor_.stopped())
        return ExitStatus::Interrupted;
    if (run.devices.empty() || noneChosen_)
        return ExitStatus::NoDevice;
    const bool lost = std::ranges::any_of(run.hosts, [](const Host& host) { return !host.problem.empty(); });
    return hasBrokenResult(run) || lost ? ExitStatus::WentWrong : ExitStatus::Done;
}

} // namespace clgauge::cli
