#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// What the layer asks of the system that the recorded program runs on.
namespace clgauge::layer {

/// In UTF-8. Empty where it is not set.
std::string variable(const char* name);

/// Where the layer writes. Empty where the program is not being recorded.
std::filesystem::path recordingFolder();

std::uint64_t processId();

/// The running program's file, without its folder.
std::string processName();

/// Keeps the library that holds this address from being unloaded.
void keepLoaded(const void* address);

} // namespace clgauge::layer
