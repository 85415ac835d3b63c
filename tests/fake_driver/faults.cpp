#include "faults.h"

#include "objects.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace fake {
namespace {

std::atomic<bool> wedged;

void journal(const std::string& entry) {
    static const int file =
        open(besideLibrary(".journal").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    dprintf(file, "%d %s\n", getpid(), entry.c_str());
}

/// A real fault, because the handler that LLVM installs returns from a raised signal.
void crash() {
    const volatile std::uintptr_t unmapped = 64;
    *reinterpret_cast<volatile int*>(unmapped) = 0;
}

[[noreturn]] void hang() {
    for (;;)
        pause();
}

/// The child ends when the test removes its folder.
void linger() {
    const std::string path = besideLibrary(".script");
    if (fork() != 0)
        return;
    for (int tenths = 0; tenths < 1200 && access(path.c_str(), F_OK) == 0; ++tenths)
        usleep(100'000);
    _exit(0);
}

void print(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void perform(const Action& action, const Call& call) {
    const auto& [verb, argument] = action;
    if (verb == "fail") {
        effect().error = std::stoi(argument);
    } else if (verb == "crash") {
        crash();
    } else if (verb == "abort") {
        std::abort();
    } else if (verb == "exit") {
        std::exit(std::stoi(argument));
    } else if (verb == "hang") {
        hang();
    } else if (verb == "wedge") {
        wedged = true;
    } else if (verb == "linger") {
        linger();
    } else if (verb == "print") {
        print(argument + '\n');
    } else if (verb == "flood") {
        print(std::string(std::stoul(argument), '#'));
    } else if (verb == "complain") {
        if (call.owner && call.owner->notify)
            call.owner->notify(argument.c_str(), nullptr, 0, call.owner->notifyData);
    } else if (verb == "adopt-locale") {
        if (!std::setlocale(LC_ALL, ""))
            rejectScript("the locale is not installed");
    } else if (verb == "skip") {
        effect().skip = true;
    } else if (verb == "half") {
        effect().half = true;
    } else if (verb == "garbage") {
        effect().garbage = true;
    } else if (verb == "prepend") {
        if (std::ifstream file(argument); !std::getline(file, effect().prefix, '\0'))
            rejectScript("cannot read " + argument);
    } else if (verb == "answer") {
        effect().answer = argument;
    } else if (verb == "size") {
        effect().size = std::stoull(argument);
    } else if (verb == "take") {
        effect().duration = std::chrono::milliseconds(std::stoi(argument));
    } else if (verb == "claim") {
        effect().claimed = std::stoull(argument);
    } else {
        rejectScript("unknown action " + verb);
    }
}

bool concerns(const Rule& rule, const Call& call) {
    const std::string_view pattern = rule.call;
    const Scope scope = call.owner ? call.owner->scope : Scope{};
    const bool named =
        pattern.ends_with('*')
            ? call.name != "load" && call.name.starts_with(pattern.substr(0, pattern.size() - 1))
            : call.name == pattern;
    return named && (rule.above == 0 || call.groupItems > rule.above) &&
           (!rule.query || rule.query == call.query) &&
           (!rule.scope.platform || rule.scope.platform == scope.platform) &&
           (!rule.scope.device || rule.scope.device == scope.device) &&
           call.subject.find(rule.about) != std::string::npos;
}

/// Creating a file is the one step that two processes cannot both win.
bool isFirstTime(std::size_t rule) {
    const std::string marker = besideLibrary(".spent-" + std::to_string(rule));
    const int file = open(marker.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file >= 0 && close(file) == 0;
}

/// Runs when the library is opened, as a real driver's start-up code does.
const struct Arrival {
    Arrival() {
        const rlimit noCoreFiles{0, 0};
        setrlimit(RLIMIT_CORE, &noCoreFiles);
        journal("loaded");
        const bool hasCompany = std::getenv("FAKE_DRIVER_LOADED") != nullptr;
        setenv("FAKE_DRIVER_LOADED", "1", 1);
        if (hasCompany && script().crashesInCompany)
            crash();
        applyRules({.name = "load"});
    }
} arrival;

} // namespace

Effect& effect() {
    thread_local Effect current;
    return current;
}

void applyRules(const Call& call) {
    const std::vector<Rule>& rules = script().rules;
    static std::vector<std::atomic<std::size_t>> matches(rules.size());
    if (script().traces)
        journal("call " + std::string(call.name));
    if (wedged)
        hang();
    effect() = {};
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const Rule& rule = rules[index];
        if (!concerns(rule, call))
            continue;
        const std::size_t count = ++matches[index];
        if (count < rule.first || count > rule.last || count % rule.every != 0 ||
            (rule.once && !isFirstTime(index)))
            continue;
        if (rule.isFault)
            journal("fault " + std::string(call.name));
        for (const Action& action : rule.actions)
            perform(action, call);
    }
}

void rejectScript(const std::string& mistake) {
    journal("mistake " + mistake);
    std::fprintf(stderr, "fake driver: %s\n", mistake.c_str());
    _exit(EXIT_FAILURE);
}

} // namespace fake
