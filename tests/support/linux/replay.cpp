// A launcher that stands for any number of machines, by replaying what a worker once said.
//
//   clgauge-replay record RUN.json FOLDER
//   clgauge run --host-file hosts --launcher 'clgauge-replay play FOLDER {host} slow=node117'
//
// Each host's figures are the recorded ones within half a per cent. TRAIT=HOST plants a difference:
//   slow    its memory benchmarks reach 70%      down    it refuses the connection
//   old     it has another driver version        drop    its link breaks in its second case
//   moving  it is another machine at each launch

#include "model/protocol/messages.h"
#include "model/protocol/relay_frame.h"
#include "store/run_file.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <utility>

namespace {

using namespace clgauge;
namespace fs = std::filesystem;

void record(const Run& run, const fs::path& folder) {
    fs::create_directories(folder);
    std::map<std::string, std::string> files{
        {"hello", toLine(protocol::Hello{.benchmarks = run.benchmarks})}};
    Device device = *findDevice(run, run.results.at(0).device);
    Platform platform = platformOf(run, device);
    for (const Result& result : run.results) {
        if (result.device == device.id)
            files[result.benchmark] += toLine(protocol::Measured{result});
    }
    device.id.clear();
    device.platform = platform.ordinal = 0;
    files["listing"] = toLine(protocol::PlatformListed{platform}) + toLine(protocol::DeviceListed{device});
    device.properties["CL_DRIVER_VERSION"].value = std::string("535.104.05");
    files["old"] = toLine(protocol::PlatformListed{platform}) + toLine(protocol::DeviceListed{device});
    for (const auto& [name, text] : files)
        std::ofstream(folder / name) << text;
}

class Player {
public:
    explicit Player(const std::vector<std::string>& words)
        : folder_(words.at(1)), host_(words.at(2)), words_(words) {}

    int play() {
        if (is("down")) {
            std::cerr << "ssh: connect to host " << host_ << " port 22: Connection refused\n";
            return 255;
        }
        std::string line;
        std::cout << recorded("hello") << std::flush;
        std::getline(std::cin, line);
        const std::string boot = is("moving") ? std::to_string(std::random_device()()) : host_;
        std::cout << toLine(protocol::RelayReady{.system = "Linux (replayed)",
                                                 .boot = {boot},
                                                 .drivers = {{{.library = "libreplayed.so"}}}})
                  << std::flush;
        for (std::string request; std::getline(std::cin, line);) {
            const relay::Frame frame = relay::frameIn(line).value();
            if (frame.verb == relay::Verb::Ping)
                std::cout << toLines(relay::Frame{relay::Verb::Pong, frame.worker});
            if (frame.verb == relay::Verb::Start)
                std::cout << toLines(relay::Frame{relay::Verb::Output, frame.worker, recorded("hello")});
            if (frame.verb == relay::Verb::Input && (request += frame.text).ends_with('\n')) {
                const std::string text = answer(std::exchange(request, {}));
                if (cases_ == 2 && is("drop")) {
                    std::cerr << "Connection to " << host_ << " closed by remote host.\n";
                    return 255;
                }
                std::cout << toLines(relay::Frame{relay::Verb::Output, frame.worker, text});
            }
            std::cout.flush();
        }
        return 0;
    }

private:
    bool is(const std::string& trait) const {
        return std::count(words_.begin(), words_.end(), trait + "=" + host_) > 0;
    }

    std::string recorded(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(folder_ / name).rdbuf();
        return text.str();
    }

    // A request is mostly its device's properties, and parsing them would cost more than all the rest.
    std::string answer(const std::string& request) {
        std::string done = toLine(protocol::Done{});
        if (request.starts_with(R"({"type":"list")"))
            return recorded(is("old") ? "old" : "listing") + done;
        constexpr std::string_view key = R"("benchmark":")";
        if (!request.starts_with(R"({"type":"run")"))
            return done;
        ++cases_;
        const std::size_t start = request.rfind(key) + key.size();
        const std::string benchmark = request.substr(start, request.find('"', start) - start);
        const double factor =
            (is("slow") && benchmark.starts_with("memory.") ? 0.7 : 1) *
            (0.995 + static_cast<double>(std::hash<std::string>()(host_ + benchmark) % 1000) / 1e5);
        std::string text;
        std::istringstream lines(recorded(benchmark));
        for (std::string line; std::getline(lines, line);) {
            Result result = std::get<protocol::Measured>(protocol::parseMessage(line)).result;
            if (result.value)
                *result.value *= factor;
            if (result.interval)
                result.interval = {result.interval->low * factor, result.interval->high * factor};
            for (Sample& sample : result.samples)
                sample.value *= factor;
            text += toLine(protocol::Measured{result});
        }
        return text + done;
    }

    fs::path folder_;
    std::string host_;
    std::vector<std::string> words_;
    int cases_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.at(0) == "play")
        return Player(words).play();
    record(readRun(words.at(1)), words.at(2));
}
