#pragma once

#include <cstddef>
#include <functional>

namespace subject {

/// Exits where either is missing.
void* symbolOf(const char* library, const char* name);

/// Prints the nanoseconds that `work` takes for each of its commands, and the process's peak memory in KiB.
void printCost(std::size_t commands, const std::function<void()>& work);

// main.cpp says what each does.
void everyCommand();
void launchMany(std::size_t count, std::size_t waitEvery, bool profiled);
void launchFromThreads();
void launchWithoutWaiting();
void launchInSizes();
void buildAgain();
void forkMidway();
void dieMidway(int signal);
void driveBareLayer(std::size_t count, double clockRate, bool stuck);

} // namespace subject
