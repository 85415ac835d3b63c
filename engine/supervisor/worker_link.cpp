#include "supervisor/worker_link.h"

#include "model/input_error.h"
#include "model/text.h"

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

// The two loaders differ. ocl-icd takes an OCL_ICD_VENDORS that is no folder as the one library to load;
// the Khronos loader finds no folder there and loads OCL_ICD_FILENAMES. So both see one driver, without a
// temporary vendors folder that a killed process would leave behind.
std::map<std::string, std::string> variablesFor(const std::string& library) {
    std::map<std::string, std::string> variables{{"LC_ALL", "C"}, {"OCL_ICD_PLATFORM_SORT", "none"}};
    if (!library.empty()) {
        variables["OCL_ICD_VENDORS"] = library;
        variables["OCL_ICD_FILENAMES"] = library;
    }
    return variables;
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

WorkerLink::WorkerLink(const Launcher& launcher, const std::string& library)
    : launcher_(launcher), process_(launcher.options.worker, variablesFor(library)) {
    try {
        greet();
    } catch (const InputError& error) {
        throw WorkerError(fmt::format("The worker's greeting cannot be read: {}.", error.what()));
    }
}

// A link looks at the clock many times a second. A longer gap means that this process was suspended or the
// machine asleep, which is not the driver's doing.
WorkerLink::Clock::time_point WorkerLink::now() {
    const auto time = Clock::now();
    if (const auto gap = time - std::exchange(lastLook_, time); gap > 1s)
        absence_ += gap;
    return time - absence_;
}

// Nothing for a deadline, a dead worker or a stop. Throws InputError for a line that is too long.
std::optional<std::string> WorkerLink::nextLine(Clock::time_point deadline) {
    std::string& output = process_.output();
    std::size_t searched = 0;
    while (!launcher_.stopped) {
        const std::size_t end = output.find('\n', searched);
        if (std::min(end, output.size()) > protocol::longestLine)
            throw InputError(
                fmt::format("a line is longer than the limit of {} MiB", protocol::longestLine >> 20));
        if (now() >= deadline)
            break;
        if (end != std::string::npos) {
            std::string line = output.substr(0, end);
            output.erase(0, end + 1);
            return line;
        }
        if (process_.ending())
            break;
        searched = output.size();
        process_.wait(pollPeriod);
    }
    return std::nullopt;
}

void WorkerLink::greet() {
    constexpr std::string_view opening = R"({"type":"hello")";
    const auto deadline = now() + greetingTime;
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
            throw WorkerError(
                fmt::format("The worker speaks protocol version {}, but this clgauge speaks version {}. "
                            "Install both programs from one release.",
                            hello->protocol, protocol::version));
        hello_ = std::move(*hello);
        return;
    }
    if (launcher_.stopped)
        return;
    appendBounded(banner_, process_.output() + process_.takeErrors(), 2048);
    throw WorkerError(fmt::format("The worker sent no greeting ({}).{}{}",
                                  process_.ending().value_or("it is still running"),
                                  banner_.empty() ? "" : " It printed:\n", trimmed(banner_)));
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
    process_.write(toLine(protocol::Request(protocol::WhichCall{})));
    const auto deadline = now() + 500ms;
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
    auto since = now();
    auto deadline = std::min(cutOff, since + allowance(protocol::Phase::Start));
    while (const auto line = nextLine(deadline)) {
        protocol::Message message = protocol::parseMessage(*line);
        if (const auto* step = std::get_if<protocol::Step>(&message)) {
            since = now();
            deadline = std::min(cutOff, since + allowance(step->phase));
            outcome.step = step->key;
        } else if (const auto* inCall = std::get_if<protocol::InCall>(&message)) {
            outcome.call = inCall->call;
        } else if (const auto* done = std::get_if<protocol::Done>(&message)) {
            outcome.done = *done;
            return outcome;
        } else {
            if (!std::holds_alternative<protocol::Measuring>(message) && ++answers > mostAnswers)
                throw InputError("one job gives answers without end");
            handler(std::move(message));
        }
    }
    if (launcher_.stopped) {
        outcome.kind = Outcome::Kind::Stopped;
    } else if (const auto ending = process_.ending()) {
        outcome.kind = Outcome::Kind::Crashed;
        outcome.how = *ending + (process_.output().empty() ? "" : ", in the middle of a message");
    } else {
        outcome.kind = Outcome::Kind::Hung;
        outcome.how =
            fmt::format("no answer in {:.3g} s", std::chrono::duration<double>(deadline - since).count());
        outcome.call = hungCall();
    }
    return outcome;
}

Outcome WorkerLink::ask(const protocol::Request& request, const Handler& handler, Clock::time_point cutOff) {
    process_.write(toLine(request));
    Outcome outcome;
    try {
        outcome = converse(handler, cutOff);
    } catch (const InputError& error) {
        outcome = {.kind = Outcome::Kind::Garbled, .how = error.what()};
    }
    outcome.log = std::exchange(banner_, {}) + process_.takeErrors();
    return outcome;
}

} // namespace clgauge
