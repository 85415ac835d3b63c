#include "model/version.h"
#include "system/files/scratch_folder.h"
#include "system/processes/standard_streams.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/program/channel.h"
#include "worker/program/last_words.h"
#include "worker/program/relay.h"
#include "worker/program/session.h"

#include <fmt/core.h>

#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <thread>

namespace clgauge {
namespace {

class Inbox {
public:
    void put(protocol::Request request) {
        const std::scoped_lock lock(mutex_);
        requests_.push_back(std::move(request));
        filled_.notify_one();
    }

    protocol::Request take() {
        std::unique_lock lock(mutex_);
        filled_.wait(lock, [&] { return !requests_.empty(); });
        protocol::Request request = std::move(requests_.front());
        requests_.pop_front();
        return request;
    }

private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::deque<protocol::Request> requests_;
};

// On a thread of its own, so that a closed input ends the worker even while a driver hangs. _Exit, because
// drivers also crash and hang in their exit handlers.
[[noreturn]] void listen(Channel& channel, Inbox& inbox) {
    try {
        while (const auto line = channel.readLine()) {
            protocol::Request request = protocol::parseRequest(*line);
            if (const auto* becomeRelay = std::get_if<protocol::BecomeRelay>(&request))
                relayWorkers(channel, *becomeRelay);
            if (std::holds_alternative<protocol::WhichCall>(request)) {
                const char* call = cl::callInProgress;
                channel.send(protocol::InCall{call ? call : ""});
            } else {
                inbox.put(std::move(request));
            }
        }
    } catch (const InputError& error) {
        fmt::print(stderr, "clgauge-worker cannot read a request: {}.\n", error.what());
        std::_Exit(2);
    }
    // Whoever closed the input may have been killed.
    removeScratchFolder(systemVariable(scratchVariable));
    std::_Exit(EXIT_SUCCESS);
}

[[noreturn]] void work() {
    Channel channel;
    sendLastWordsOn(channel);
    protocol::Hello hello;
    hello.benchmarks = mapped(catalogue(), &Definition::benchmark);
    channel.send(hello);

    Inbox inbox;
    std::thread(listen, std::ref(channel), std::ref(inbox)).detach();
    Session session([&](const protocol::Message& message) {
        reclaimAbortSignal();
        channel.send(message);
    });
    while (true)
        session.serve(inbox.take());
}

} // namespace
} // namespace clgauge

int main(int argc, char** argv) {
    clgauge::fillClosedStreams();
    if (argc == 1)
        clgauge::work();
    if (std::string_view(argv[1]) == "--version") {
        fmt::print("clgauge-worker {}\n", clgauge::version());
        return EXIT_SUCCESS;
    }
    fmt::print(stderr, "clgauge and clgauge-gui start this program. It takes no option but --version.\n");
    return 2;
}
