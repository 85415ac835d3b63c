#include "worker/program/relay.h"

#include "model/protocol/relay_frame.h"
#include "system/drivers/driver_search.h"
#include "system/drivers/windows_drivers.h"
#include "system/machine/environment.h"
#include "system/processes/worker_error.h"
#include "system/processes/worker_process.h"

#include <fmt/core.h>

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <thread>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

/// Stands between the workers and the link, so that a slow link never holds a measurement up.
class Outbox {
public:
    void put(const relay::Frame& frame) {
        const std::string lines = toLines(frame);
        const std::scoped_lock lock(mutex_);
        unsent_ += lines;
        filled_.notify_one();
    }

    bool full() {
        const std::scoped_lock lock(mutex_);
        return unsent_.size() > protocol::longestLine;
    }

    std::string take() {
        std::unique_lock lock(mutex_);
        filled_.wait(lock, [&] { return !unsent_.empty(); });
        return std::exchange(unsent_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::string unsent_;
};

/// A worker, with a thread that carries its streams.
class Child {
public:
    /// Throws WorkerError.
    Child(std::size_t number, const std::string& library, Outbox& outbox)
        : number_(number), outbox_(outbox), process_(workerCommand(thisProgram(), library)),
          thread_([this] { carry(); }) {}

    ~Child() {
        doomed_ = true;
        process_.wake();
        thread_.join();
    }

    void write(const std::string& text) {
        const std::scoped_lock lock(mutex_);
        input_ += text;
        process_.wake();
    }

private:
    void carry() {
        while (!doomed_) {
            if (const std::scoped_lock lock(mutex_); !input_.empty())
                process_.write(std::exchange(input_, {}));
            if (outbox_.full())
                std::this_thread::sleep_for(50ms);
            else
                process_.wait(1s);
            const auto ending = process_.ending();
            if (process_.output().empty() && !ending)
                continue;
            // What a driver prints goes along with the next message, which bounds it.
            if (std::string errors = process_.takeErrors(); !errors.empty())
                outbox_.put({relay::Verb::Errors, number_, std::move(errors)});
            outbox_.put({relay::Verb::Output, number_, std::exchange(process_.output(), {})});
            if (!ending)
                continue;
            // A scheduler that ends the job signals all of its processes. That is no driver's crash, and this
            // process is about to go too.
            if (process_.killed())
                std::this_thread::sleep_for(500ms);
            outbox_.put({relay::Verb::Ended, number_, *ending});
            return;
        }
    }

    std::size_t number_;
    Outbox& outbox_;
    WorkerProcess process_;
    std::mutex mutex_;
    std::string input_;
    std::atomic<bool> doomed_ = false;
    std::thread thread_;
};

class Relay {
public:
    [[noreturn]] void serve(Channel& channel, std::chrono::milliseconds patience) {
        std::thread([&] {
            while (channel.writeRaw(outbox_.take())) {
            }
            leave(EXIT_FAILURE);
        }).detach();
        std::thread([this, patience] { watch(patience); }).detach();
        while (const auto line = channel.readLine()) {
            heard_ = true;
            if (const auto frame = relay::frameIn(*line))
                obey(*frame);
        }
        leave(EXIT_SUCCESS);
    }

private:
    void obey(const relay::Frame& frame) {
        const std::scoped_lock lock(mutex_);
        const auto child = children_.find(frame.worker);
        if (frame.verb == relay::Verb::Ping)
            outbox_.put({relay::Verb::Pong, frame.worker});
        else if (frame.verb == relay::Verb::Start)
            start(frame);
        else if (frame.verb == relay::Verb::Input && child != children_.end())
            child->second.write(frame.text);
        else if (frame.verb == relay::Verb::Kill)
            children_.erase(frame.worker);
    }

    void start(const relay::Frame& frame) {
        try {
            children_.try_emplace(frame.worker, frame.worker, frame.text, outbox_);
        } catch (const WorkerError& error) {
            outbox_.put({relay::Verb::Ended, frame.worker, error.what()});
        }
    }

    // A link that goes silent closes nothing, and sshd may keep its session for hours.
    [[noreturn]] void watch(std::chrono::milliseconds patience) {
        for (auto silence = 0s; silence < patience;) {
            std::this_thread::sleep_for(1s);
            silence += 1s;
            if (!heard_.exchange(false))
                continue;
            silence = 0s;
            // A long request holds the pings behind it up, and the link must not seem silent meanwhile.
            outbox_.put({relay::Verb::Pong, 0});
        }
        leave(EXIT_FAILURE, fmt::format("The worker heard nothing for {} s, and ended.\n", patience / 1s));
    }

    [[noreturn]] void leave(int status, const std::string& words = {}) {
        mutex_.lock();
        children_.clear();
        std::fputs(words.c_str(), stderr);
        std::_Exit(status);
    }

    Outbox outbox_;
    std::mutex mutex_;
    std::map<std::size_t, Child> children_;
    std::atomic<bool> heard_ = false;
};

} // namespace

void relayWorkers(Channel& channel, const protocol::BecomeRelay& request) {
    const Environment environment = currentEnvironment();
    channel.send(protocol::RelayReady{environment.system, environment.processor, currentBoot(), findDrivers(),
                                      findWindowsDrivers(), environment.usableCores});
    Relay().serve(channel, request.patience);
}

} // namespace clgauge
