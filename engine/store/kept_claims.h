#pragma once

#include "model/json/history_json.h"

#include <filesystem>
#include <optional>
#include <string>

// Probes can stall a faulty driver, so what they found is kept beside the history until the driver changes.
namespace clgauge {

/// The same for as long as the device and its driver are.
std::string claimsKey(const Run& run, const Device& device);

/// Nothing where the probes have not run, or the machine was lost meanwhile.
std::optional<TriedClaims> claimsJustTried(const Run& run, const Device& device);

/// Throws InputError, naming the cause.
void keepClaims(const std::filesystem::path& history, const std::string& key, const TriedClaims& tried);

/// Nothing where none were kept, or they cannot be read: trying again replaces them.
std::optional<TriedClaims> keptClaims(const std::filesystem::path& history, const std::string& key);

/// Gives the kept claims to each of these devices that has none.
void recallClaims(Run& run, const std::vector<std::string>& devices, const std::filesystem::path& history);

} // namespace clgauge
