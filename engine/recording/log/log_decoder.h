#pragma once

#include "recording/log/log_file.h"
#include "recording/log/records.h"

#include <array>
#include <optional>
#include <string>
#include <variant>

namespace clgauge::logged {

struct AskedSize {
    std::string kernel;
    LocalSize size;
};

struct PlacedDevice {
    Device device;
    std::uint64_t place = 0; ///< On its platform.

    bool operator==(const PlacedDevice&) const = default;
};

struct Completed {
    std::uint64_t id = 0;
    Completion completion = Completion::Untimed;
    // Where it is timed. It ran between these two times of the host.
    std::uint32_t device = 0;
    Time began{}, seen{};
    std::array<std::int64_t, 4> stamps{}; ///< By the device's clock, and in order.
};

struct UnseenExtension {
    std::string function;
};

using LogRecord = std::variant<Process, AskedSize, PlacedDevice, Queue, Kernel, Command, Completed, HostCall,
                               Build, UnseenExtension>;

/// The records of one log, with that process's own numbers. Each number is known to be valid.
class LogDecoder {
public:
    explicit LogDecoder(const LogFile& file) : file_(&file), numbers_(file) {}

    /// Nothing at the end, and where the log is torn.
    std::optional<LogRecord> next();
    bool torn() const { return torn_; }

private:
    LogRecord record();
    PlacedDevice device();
    Kernel kernel();
    Command command();
    Completed completed();
    HostCall hostCall();

    std::uint32_t below(std::uint64_t limit);
    template <class Choice>
    Choice upTo(Choice last);
    bool flag() { return numbers_.next() != 0; }
    std::string text();
    LocalSize extents(std::size_t count);
    Time time();
    Call call();

    const LogFile* file_;
    LogNumbers numbers_;
    bool torn_ = false;
    std::uint64_t lastTime_ = 0, lastStamp_ = 0;
    std::uint64_t commands_ = 0;
    std::uint32_t devices_ = 0, queues_ = 0, kernels_ = 0;
};

} // namespace clgauge::logged
