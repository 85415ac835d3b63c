#include "supervisor/workers/worker_link.h"

#include "supervisor/links/host_link.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// How long stop() can go unnoticed.
constexpr auto pollPeriod = 50ms;
constexpr auto greetingTime = 10s;
// Far more than any sweep or curve has points.
constexpr std::size_t mostAnswers = 5000;

std::unique_ptr<WorkerStream> startWorker(const Launcher& launcher, const std::string& library) {
    if (launcher.host)
        return launcher.host->startWorker(library);
    return std::make_unique<WorkerProcess>(workerCommand(launcher.options.worker, library));
}

} // namespace

void SpareWorkers::keep(const std::string& library, std::unique_ptr<WorkerLink> link) {
    const std::scoped_lock lock(mutex_);
    links_[library] = std::move(link);
}

std::unique_ptr<WorkerLink> SpareWorkers::take(const std::string& library) {
    const std::scoped_lock lock(mutex_);
    return std::move(links_[library]);
}

void SpareWorkers::clear() {
    const std::scoped_lock lock(mutex_);
    links_.clear();
}

std::optional<std::string> Launcher::lost() const {
    const std::optional<Finding> failure = host ? host->failure() : std::nullopt;
    return failure ? std::optional(failure->message) : std::nullopt;
}

WorkerLink::WorkerLink(const Launcher& launcher, const std::string& library)
    : launcher_(launcher), process_(startWorker(launcher, library)) {
    std::string problem;
    try {
        problem = greet();
    } catch (const InputError& error) {
        problem = fmt::format("The worker's greeting cannot be read: {}.", error.what());
    }
    if (problem.empty())
        return;
    if (!launcher.host)
        throw WorkerError(problem);
    launcher.host->fail(hostLost(launcher.host->address(), "no further worker starts there", problem));
}

// Nothing for a deadline, a dead worker or a stop. Throws InputError for a line that is too long.
std::optional<std::string> WorkerLink::nextLine(Clock::time_point deadline) {
    std::string& output = process_->output();
    std::size_t searched = 0;
    while (!launcher_.stopped) {
        const std::size_t end = output.find('\n', searched);
        if (std::min(end, output.size()) > protocol::longestLine)
            throw InputError(
                fmt::format("a line is longer than the limit of {} MiB", protocol::longestLine >> 20));
        if (process_->now() >= deadline)
            break;
        if (end != std::string::npos) {
            std::string line = output.substr(0, end);
            output.erase(0, end + 1);
            return line;
        }
        if (process_->ending())
            break;
        searched = output.size();
        process_->wait(pollPeriod);
    }
    return std::nullopt;
}

// Returns what is wrong with the worker, if anything.
std::string WorkerLink::greet() {
    constexpr std::string_view opening = R"({"type":"hello")";
    const auto deadline = process_->now() + greetingTime;
    while (const auto line = nextLine(deadline)) {
        // A banner need not end with a newline.
        const std::size_t start = line->find(opening);
        if (start != 0)
            appendBounded(banner_, line->substr(0, start) + "\n");
        if (start == std::string::npos)
            continue;
        protocol::Message message = protocol::parseMessage(std::string_view(*line).substr(start));
        auto* hello = std::get_if<protocol::Hello>(&message);
        if (!hello)
            continue;
        if (hello->protocol != protocol::version)
            return fmt::format("The worker speaks protocol version {}, but this clgauge speaks version {}. "
                               "Install both programs from one release.",
                               hello->protocol, protocol::version);
        hello_ = std::move(*hello);
        return {};
    }
    if (launcher_.stopped)
        return {};
    appendBounded(banner_, process_->output() + process_->takeErrors(), 2048);
    return fmt::format("The worker sent no greeting ({}).{}{}",
                       process_->ending().value_or("it is still running"),
                       banner_.empty() ? "" : " It printed:\n", trimmed(banner_));
}

std::chrono::milliseconds WorkerLink::allowance(protocol::Phase phase) const {
    if (launcher_.options.deadline)
        return *launcher_.options.deadline;
    switch (phase) {
    case protocol::Phase::Start:
        return 12s;
    case protocol::Phase::Query:
        return 3s;
    case protocol::Phase::Build:
        return 60s;
    case protocol::Phase::Run:
        break;
    }
    // Launches last milliseconds, but CPU drivers compile during the first one.
    return 30s;
}

std::string WorkerLink::hungCall() {
    process_->write(toLine(protocol::Request(protocol::WhichCall{})));
    const auto deadline = process_->now() + 500ms;
    while (const auto line = nextLine(deadline)) {
        const protocol::Message message = protocol::parseMessage(*line);
        if (const auto* inCall = std::get_if<protocol::InCall>(&message))
            return inCall->call;
    }
    return {};
}

Outcome WorkerLink::converse(const Handler& handler, Clock::time_point cutOff) {
    Outcome outcome;
    std::size_t answers = 0;
    auto since = process_->now();
    auto deadline = std::min(cutOff, since + allowance(protocol::Phase::Start));
    while (const auto line = nextLine(deadline)) {
        protocol::Message message = protocol::parseMessage(*line);
        if (const auto* step = std::get_if<protocol::Step>(&message)) {
            since = process_->now();
            deadline = std::min(cutOff, since + allowance(step->phase));
            outcome.step = step->key;
        } else if (const auto* inCall = std::get_if<protocol::InCall>(&message)) {
            outcome.call = inCall->call;
        } else if (const auto* done = std::get_if<protocol::Done>(&message)) {
            outcome.done = *done;
            return outcome;
        } else {
            const bool interim = std::holds_alternative<protocol::Measuring>(message) ||
                                 std::holds_alternative<protocol::Sampled>(message);
            if (!interim && ++answers > mostAnswers)
                throw InputError("one job gives answers without end");
            handler(std::move(message));
        }
    }
    if (launcher_.stopped) {
        outcome.kind = Outcome::Kind::Stopped;
    } else if (const auto lost = launcher_.lost()) {
        outcome.kind = Outcome::Kind::Lost;
        outcome.how = *lost;
    } else if (const auto ending = process_->ending()) {
        outcome.kind = Outcome::Kind::Crashed;
        outcome.how = *ending + (process_->output().empty() ? "" : ", in the middle of a message");
    } else {
        outcome.kind = Outcome::Kind::Hung;
        outcome.how =
            fmt::format("no answer in {:.3g} s", std::chrono::duration<double>(deadline - since).count());
        outcome.call = hungCall();
    }
    return outcome;
}

Outcome WorkerLink::ask(const protocol::Request& request, const Handler& handler, Clock::time_point cutOff) {
    process_->write(toLine(request));
    Outcome outcome;
    try {
        outcome = converse(handler, cutOff);
    } catch (const InputError& error) {
        outcome = {.kind = Outcome::Kind::Garbled, .how = error.what()};
    }
    outcome.log = std::exchange(banner_, {}) + process_->takeErrors();
    return outcome;
}

} // namespace clgauge
