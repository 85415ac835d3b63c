#include "subject.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace subject {

void* symbolOf(const char* library, const char* name) {
#ifdef _WIN32
    void* address = reinterpret_cast<void*>(GetProcAddress(LoadLibraryA(library), name));
#else
    void* opened = dlopen(library, RTLD_LAZY);
    void* address = opened ? dlsym(opened, name) : nullptr;
#endif
    if (!address) {
        std::fprintf(stderr, "Cannot find %s in %s.\n", name, library);
        std::exit(2);
    }
    return address;
}

void printCost(std::size_t commands, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    std::ifstream status("/proc/self/status");
    long peak = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:")
            status >> peak;
    }
    std::printf("%.1f %ld\n", spent.count() / static_cast<double>(commands), peak);
}

} // namespace subject

int main(int count, char** words) {
    using namespace subject;
    const auto number = [&](int index, double otherwise) {
        return index + 1 < count ? std::atof(words[index + 1]) : otherwise;
    };
    const auto whole = [&](int index, double otherwise) {
        return static_cast<std::size_t>(number(index, otherwise));
    };
    const std::map<std::string, std::pair<const char*, std::function<void()>>> scenes{
        {"every", {": each kind of command, and the queries that could betray the layer", everyCommand}},
        {"launches",
         {" COUNT WAIT_EVERY PROFILED: tiny launches, and their cost",
          [&] { launchMany(whole(1, 100), whole(2, 100), whole(3, 0) != 0); }}},
        {"threads", {": launches from four threads and from callbacks", launchFromThreads}},
        {"no-wait", {": launches that nothing waits for", launchWithoutWaiting}},
        {"sizes", {": launches that print their local sizes", launchInSizes}},
        {"builds", {": equal and unequal builds", buildAgain}},
        {"fork", {": launches on both sides of a fork", forkMidway}},
        {"die",
         {" SIGNAL: ten launches, one that cannot start, and the signal",
          [&] { dieMidway(static_cast<int>(whole(1, 0))); }}},
        {"bare",
         {" COUNT CLOCK_RATE STUCK: launches through the layer to a driver that does nothing, and their cost",
          [&] { driveBareLayer(whole(1, 100), number(2, 1), whole(3, 0) != 0); }}}};
    if (count > 1 && scenes.contains(words[1])) {
        scenes.at(words[1]).second();
        return 0;
    }
    for (const auto& [name, scene] : scenes)
        std::fprintf(stderr, "%s%s\n", name.c_str(), scene.first);
    return 2;
}
