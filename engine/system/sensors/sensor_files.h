#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Linux's files under /sys and /proc. Any of them may be missing, unreadable or empty.
namespace clgauge {

/// Empty where it cannot be read.
std::string sensorText(const std::filesystem::path& file);

/// The whole number that the file starts with.
std::optional<double> sensorNumber(const std::filesystem::path& file);

/// Sorted by name.
std::vector<std::filesystem::path> entriesStartingWith(const std::filesystem::path& folder,
                                                       std::string_view prefix);

/// The hwmon folder of a device.
class Hwmon {
public:
    explicit Hwmon(const std::filesystem::path& device);

    /// Such as "temp2" for "temp" and "junction". The numbers differ between kernels, and older ones have no
    /// labels: then it is `usual`.
    std::string channel(std::string_view kind, std::string_view label, std::string_view usual) const;

    /// Times the factor. Nothing for zero.
    std::optional<double> value(const std::string& name, double factor) const;

private:
    std::optional<std::filesystem::path> folder_;
};

} // namespace clgauge
