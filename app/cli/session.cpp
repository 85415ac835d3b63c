#include "cli/session.h"

#include "cli/terminal/progress_bar.h"
#include "model/input_error.h"
#include "model/text.h"
#include "supervisor/planning.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace clgauge::cli {
namespace {

std::atomic<Supervisor*> interruptible;

void onSignal(int signal) {
    // Windows resets the handler before it calls it.
    std::signal(signal, onSignal);
    if (Supervisor* supervisor = interruptible.load())
        supervisor->stop();
}

SupervisorOptions optionsFrom(const Arguments& arguments) {
    if (!arguments.deadline)
        return {};
    constexpr double shortest = 0.001;
    constexpr double longest = 86400;
    const std::string text(trimmed(*arguments.deadline));
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end != '\0' || !(seconds >= shortest && seconds <= longest))
        throw InputError(fmt::format("--deadline takes seconds from {} to {}, such as 2.5, but got \"{}\".",
                                     shortest, longest, text));
    return {.deadline =
                std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds))};
}

} // namespace

Session::Session(const Arguments& arguments) : supervisor_(optionsFrom(arguments)) {
    interruptible = &supervisor_;
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
#ifndef _WIN32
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

std::vector<std::string> Session::select(const Run& run, const std::vector<std::string>& words) const {
    if (run.devices.empty() || supervisor_.stopped())
        return {};
    return selectDevices(run, words);
}

ExitStatus Session::statusOf(const Run& run) const {
    if (supervisor_.stopped())
        return ExitStatus::Interrupted;
    if (run.devices.empty())
        return ExitStatus::NoDevice;
    const bool trouble = std::any_of(run.results.begin(), run.results.end(),
                                     [](const Result& result) { return wentWrong(result.status); });
    return trouble ? ExitStatus::WentWrong : ExitStatus::Done;
}

} // namespace clgauge::cli
