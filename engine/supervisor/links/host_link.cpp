#include "supervisor/links/host_link.h"

#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {

using namespace std::chrono_literals;

class HostLink::RemoteWorker final : public WorkerStream {
public:
    RemoteWorker(HostLink& link, std::size_t number) : link_(link), number_(number) {}

    ~RemoteWorker() override {
        link_.send({relay::Verb::Kill, number_});
        const std::scoped_lock lock(link_.mutex_);
        link_.workers_.erase(number_);
    }

    void write(std::string text) override { link_.send({relay::Verb::Input, number_, std::move(text)}); }

    void wait(std::chrono::milliseconds limit) override {
        std::unique_lock lock(link_.mutex_);
        Arrivals& arrivals = link_.workers_.at(number_);
        link_.arrived_.wait_for(lock, limit,
                                [&] { return !arrivals.output.empty() || arrivals.ending || link_.closed_; });
        output_ += std::exchange(arrivals.output, {});
        ending_ = link_.closed_ ? arrivals.ending.value_or("its link has closed") : arrivals.ending;
    }

    std::string& output() override { return output_; }

    std::string takeErrors() override {
        const std::scoped_lock lock(link_.mutex_);
        return std::exchange(link_.workers_.at(number_).errors, {});
    }

    std::optional<std::string> ending() const override { return ending_; }

    Clock::time_point now() override {
        const std::scoped_lock lock(link_.mutex_);
        return link_.time_;
    }

private:
    HostLink& link_;
    std::size_t number_;
    std::string output_;
    std::optional<std::string> ending_;
};

HostLink::HostLink(HostAddress host, HostConnection connection, std::chrono::milliseconds silence)
    : host_(std::move(host)), connection_(std::move(connection)), silence_(silence),
      closed_(!connection_.process) {
    if (connection_.process)
        pump_ = std::thread([this] { pump(); });
}

HostLink::~HostLink() {
    closeAfter(0s);
    if (pump_.joinable())
        pump_.join();
}

std::unique_ptr<WorkerStream> HostLink::startWorker(const std::string& library) {
    std::unique_lock lock(mutex_);
    const std::size_t number = ++lastWorker_;
    workers_[number];
    lock.unlock();
    send({relay::Verb::Start, number, library});
    return std::make_unique<RemoteWorker>(*this, number);
}

std::optional<Finding> HostLink::failure() const {
    const std::scoped_lock lock(mutex_);
    return connection_.failure;
}

void HostLink::fail(Finding failure) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(closed_, true))
        connection_.failure = std::move(failure);
    arrived_.notify_all();
}

void HostLink::closeAfter(std::chrono::milliseconds pause) {
    const std::scoped_lock lock(mutex_);
    closing_ = Clock::now() + pause;
    if (connection_.process)
        connection_.process->wake();
}

bool HostLink::keepOpen() {
    const std::scoped_lock lock(mutex_);
    closing_ = Clock::time_point::max();
    return !closed_;
}

void HostLink::send(const relay::Frame& frame) {
    const std::string lines = toLines(frame);
    const std::scoped_lock lock(mutex_);
    if (closed_)
        return;
    unsent_ += lines;
    connection_.process->wake();
}

// Returns whether the link is to stay open.
bool HostLink::sendWhatIsDue() {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    closed_ = closed_ || now >= closing_;
    // The relay needs to hear from us also while a long answer holds its pong up.
    if (now - pinged_ >= (pingOut_ ? 1000ms : 250ms)) {
        unsent_ += toLines(relay::Frame{relay::Verb::Ping, std::exchange(pingOut_, true) ? 0U : 1U});
        pinged_ = now;
    }
    if (!unsent_.empty())
        connection_.process->write(std::exchange(unsent_, {}));
    return !closed_;
}

void HostLink::deliver(const relay::Frame& frame) {
    std::unique_lock lock(mutex_);
    // Deadlines run by round trips, so the time for which a link stalls is never held against a driver.
    if (frame.verb == relay::Verb::Pong && frame.worker == 1) {
        const auto now = Clock::now();
        time_ += std::min<Clock::duration>(now - std::exchange(ponged_, now), 350ms);
        pingOut_ = false;
    }
    const auto worker = workers_.find(frame.worker);
    if (worker == workers_.end())
        return;
    Arrivals& arrivals = worker->second;
    if (frame.verb == relay::Verb::Output)
        arrivals.output += frame.text;
    else if (frame.verb == relay::Verb::Errors)
        appendBounded(arrivals.errors, frame.text);
    else if (frame.verb == relay::Verb::Ended)
        arrivals.ending = frame.text;
    // Nobody waits for a spare worker, so nobody else would notice one that talks without end.
    if (arrivals.output.size() > 2 * protocol::longestLine)
        arrivals = {.ending = "it sent without end"};
    arrived_.notify_all();
}

// Returns whether the relay was heard.
bool HostLink::receive() {
    constexpr std::size_t longestFrame = std::size_t{1} << 20U;
    std::string& output = connection_.process->output();
    bool heard = false;
    std::size_t start = 0;
    for (std::size_t end = output.find('\n'); end != std::string::npos; end = output.find('\n', start)) {
        const std::string_view line = std::string_view(output).substr(start, end - start);
        start = end + 1;
        if (const auto frame = relay::frameIn(line); frame && frame->verb >= relay::Verb::Output) {
            deliver(*frame);
            heard = true;
        } else if (!frame && startOfGreeting(line) != std::string_view::npos) {
            // A second relay would answer for the same workers, with another node's figures.
            fail(severalWorkers(host_));
            break;
        }
    }
    output.erase(0, output.size() - start > longestFrame ? output.size() : start);
    return heard;
}

void HostLink::pump() {
    WorkerProcess& process = *connection_.process;
    std::string printed;
    auto heard = process.now();
    while (sendWhatIsDue()) {
        process.wait(50ms);
        appendBounded(printed, process.takeErrors(), 2048);
        const auto now = process.now();
        if (receive())
            heard = now;
        if (const auto ending = process.ending()) {
            fail(hostLost(host_, fmt::format("it closed ({})", *ending), printed));
        } else if (now - heard > silence_) {
            fail(hostLost(host_, fmt::format("nothing came through for {} s", silence_ / 1s), printed));
        }
    }
    process.dismiss(2s);
}

} // namespace clgauge
