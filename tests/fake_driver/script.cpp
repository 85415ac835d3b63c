#include "script.h"

#include "faults.h"
#include "queries.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

namespace fake {
namespace {

std::string restOf(std::istream& words) {
    std::string rest;
    std::getline(words >> std::ws, rest);
    return rest;
}

template <class Value>
Value next(std::istream& words) {
    Value value{};
    if (!(words >> value))
        throw std::runtime_error("an argument is missing");
    return value;
}

void readLines(const std::string& path, std::vector<std::string>& lines) {
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    for (std::string line; std::getline(file >> std::ws, line);) {
        if (line.starts_with("use "))
            readLines(PROFILES_DIR "/" + line.substr(4) + ".script", lines);
        else if (!line.starts_with('#'))
            lines.push_back(line);
    }
}

void parseCondition(const std::string& word, std::istream& words, Rule& rule) {
    if (word == "about") {
        const auto about = next<std::string>(words);
        if (const auto query = queryNumber(about))
            rule.query = query;
        else
            rule.about = about;
    } else if (word == "above") {
        rule.above = next<std::size_t>(words);
    } else if (word == "call") {
        rule.first = rule.last = next<std::size_t>(words);
    } else if (word == "from") {
        rule.first = next<std::size_t>(words);
    } else if (word == "every") {
        rule.every = next<std::size_t>(words);
    } else if (word == "once") {
        rule.once = true;
    } else {
        throw std::runtime_error("unknown condition " + word);
    }
}

Rule parseFault(std::istream& line, Scope scope) {
    std::string part;
    std::getline(line, part, ':');
    std::istringstream conditions(part);
    Rule rule{.scope = scope, .call = next<std::string>(conditions)};
    for (std::string word; conditions >> word;)
        parseCondition(word, conditions, rule);
    while (std::getline(line, part, ';')) {
        std::istringstream words(part);
        rule.actions.push_back({next<std::string>(words), unescaped(restOf(words))});
    }
    return rule;
}

/// An unreadable version has the entry points of the lowest one.
int versionIn(const std::string& text) {
    int majorNumber = 0;
    int minorNumber = 0;
    const bool readable = std::sscanf(text.c_str(), "OpenCL %d.%d", &majorNumber, &minorNumber) == 2;
    return readable ? majorNumber * 100 + minorNumber * 10 : 100;
}

void setTrait(const std::string& name, const std::string& arguments, DeviceSpec& device) {
    static const std::map<std::string, Queues> queues{{"serial", Queues::Serial},
                                                      {"separate", Queues::Separate},
                                                      {"concurrent", Queues::Concurrent},
                                                      {"sliced", Queues::Sliced}};
    std::istringstream words(arguments);
    if (name == "launch-limit") {
        device.groupLimit = next<std::size_t>(words);
        for (std::size_t axis = 0, limit = 0; axis < 3 && words >> limit; ++axis)
            device.extentLimits.at(axis) = limit;
    } else if (name == "width") {
        device.width = next<std::size_t>(words);
    } else if (name == "memory-total") {
        device.memoryTotal = next<std::size_t>(words);
    } else if (name == "memory-limit") {
        device.memoryLimit = next<std::size_t>(words);
    } else if (name == "stuck-bit") {
        device.stuckBits.push_back({next<std::size_t>(words), next<unsigned>(words), next<bool>(words)});
    } else if (name == "alias") {
        device.aliases.push_back(
            {next<std::size_t>(words), next<std::size_t>(words), next<std::size_t>(words)});
    } else if (name == "timer-scale") {
        device.timerScale = next<long double>(words);
    } else if (name == "timer-step") {
        device.timerStep = next<cl_ulong>(words);
    } else if (name == "timer-submits-late") {
        device.submitsLate = true;
    } else if (name == "queue-mask") {
        device.queueMask = next<cl_bitfield>(words);
    } else if (name == "queues") {
        device.queues = queues.at(arguments);
    } else {
        throw std::runtime_error("unknown directive " + name);
    }
}

class Parser {
public:
    Script result;

    void parse(const std::string& line) {
        std::istringstream words(line);
        const auto name = next<std::string>(words);
        if (name == "platform") {
            scope_ = {.platform = result.platforms.size()};
            result.platforms.emplace_back();
        } else if (name == "device") {
            scope_ = {result.platforms.size() - 1, result.devices.size()};
            result.devices.push_back({.platform = *scope_.platform});
        } else if (name == "all") {
            scope_ = {};
        } else if (name == "on") {
            result.rules.push_back(parseFault(words, scope_));
        } else if (name == "crash-in-company") {
            result.crashesInCompany = true;
        } else if (name == "trace") {
            result.traces = true;
        } else if (name == "lacks") {
            eachPlatform([call = restOf(words)](PlatformSpec& platform) { platform.lacks.push_back(call); });
        } else if (const auto query = queryNumber(name)) {
            addAnswer(*query, restOf(words));
        } else {
            eachDevice([&, rest = restOf(words)](DeviceSpec& device) { setTrait(name, rest, device); });
        }
    }

private:
    void addAnswer(cl_uint query, const std::string& text) {
        result.rules.push_back({.scope = scope_,
                                .call = "*",
                                .query = query,
                                .isFault = false,
                                .actions = {{"answer", encodeAnswer(query, text)}}});
        if (query == CL_PLATFORM_VERSION)
            eachPlatform([&](PlatformSpec& platform) { platform.version = versionIn(text); });
        if (query == CL_DEVICE_TYPE)
            eachDevice([&](DeviceSpec& device) { device.type = std::stoull(text, nullptr, 0); });
    }

    void eachPlatform(const auto& change) {
        for (std::size_t index = 0; index < result.platforms.size(); ++index) {
            if (scope_.platform.value_or(index) == index)
                change(result.platforms[index]);
        }
    }

    void eachDevice(const auto& change) {
        for (std::size_t index = 0; index < result.devices.size(); ++index) {
            DeviceSpec& device = result.devices[index];
            if (scope_.device.value_or(index) == index &&
                scope_.platform.value_or(device.platform) == device.platform)
                change(device);
        }
    }

    Scope scope_;
};

Script readScript() try {
    std::vector<std::string> lines;
    readLines(besideLibrary(".script"), lines);
    if (std::find(lines.begin(), lines.end(), "platform") == lines.end())
        lines.insert(lines.begin(), {"platform", "device", "all"});
    Parser parser;
    for (const std::string& line : lines)
        parser.parse(line);
    return parser.result;
} catch (const std::exception& error) {
    rejectScript(error.what());
}

} // namespace

std::string besideLibrary(const std::string& ending) {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&besideLibrary), &library);
    return std::filesystem::weakly_canonical(library.dli_fname).string() + ending;
}

const Script& script() {
    static const Script instance = readScript();
    return instance;
}

} // namespace fake
