#pragma once

#include <string>

namespace clgauge {

enum class Severity { Note, Warning, Error };

/// Something about a driver or the installation that the user should know.
struct Finding {
    std::string kind; ///< Stable, for scripts: "driver-crashed". docs/driver-faults.md lists them.
    Severity severity = Severity::Warning;
    std::string message; ///< Which driver, what happened, and what clgauge did about it.
    std::string advice;  ///< What the user can do.
    std::string driver;  ///< The library, where one is concerned.
    std::string device;  ///< The device's id, where one is concerned.
    std::string call;    ///< The OpenCL function, where known.
    std::string error;   ///< The OpenCL error's name, where there was one.
    std::string details; ///< A build log, or the driver's own words. Bounded.
    std::string host;    ///< A Host's label, where another machine is concerned.
    std::string claim;   ///< The id of the Claim that was being tried, if one was.

    bool operator==(const Finding&) const = default;
};

} // namespace clgauge
