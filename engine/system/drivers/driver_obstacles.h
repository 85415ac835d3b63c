#pragma once

#include "model/finding.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What keeps a sound driver from working on this machine. Drivers seldom say: they list no device, fail a
// build, or die.
namespace clgauge {

inline constexpr std::string_view folderUnwritable = "folder-unwritable";

/// A finding for each folder that drivers compile kernels in, if it cannot be written or is full.
std::vector<Finding> folderObstacles();

bool isDeviceFileDenied(const std::filesystem::path& file);

/// Advice, in a sentence, for a file that is denied.
std::string wayToOpenDeviceFile(const std::filesystem::path& file);

/// A finding for each kind of device file under `devices` of which this user may open none.
std::vector<Finding> deviceFileObstacles(const std::filesystem::path& devices = "/dev");

} // namespace clgauge
