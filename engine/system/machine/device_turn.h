#pragma once

#include <filesystem>
#include <string>

namespace clgauge {

/// The right to measure one piece of hardware, among all runs and users of a machine. It ends with this
/// object, or with its process.
class DeviceTurn {
public:
    /// `hardware` may be any text. `root` is as systemRoot().
    DeviceTurn(const std::filesystem::path& root, const std::string& hardware);
    ~DeviceTurn();
    DeviceTurn(const DeviceTurn&) = delete;
    DeviceTurn& operator=(const DeviceTurn&) = delete;

    /// False while another has it. True also where the machine has no place for the lock.
    bool tryToTake() const;

private:
    int file_;
};

} // namespace clgauge
