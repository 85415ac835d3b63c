#pragma once

#include "layer/host/mapped_window.h"
#include "recording/log/log_format.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace clgauge::layer {

/// The host's time inside one OpenCL function, by hostClock().
struct CallTime {
    std::int64_t began = logged::hostClock();
    std::int64_t returned = 0;

    void end() { returned = logged::hostClock(); }
};

/// Writes this process's log, as log_format.h describes it. Once it
/// cannot grow, records are dropped. For one thread at a time.
class LogWriter {
public:
    /// Makes the file now, and not for the first record.
    void open();

    /// A record is begin(), its fields, and commit().
    LogWriter& begin(logged::Tag tag);
    void commit();

    template <class... Values>
    LogWriter& numbers(Values... values) {
        (number(static_cast<std::uint64_t>(values)), ...);
        return *this;
    }
    LogWriter& text(std::string_view bytes);
    LogWriter& time(std::int64_t clock);
    LogWriter& call(const CallTime& spent);
    LogWriter& timestamps(const std::array<std::uint64_t, 4>& stamps);

    /// For whoever shows the progress.
    void countCommand(bool isLaunch);

private:
    void number(std::uint64_t value);
    void put(std::uint8_t byte);
    void advance();

    std::filesystem::path file_;
    MappedWindow first_, latest_;
    logged::LogHeader* header_ = nullptr; ///< In first_.
    std::uint8_t* at_ = nullptr;
    std::uint8_t* end_ = nullptr;
    std::uint64_t fileSize_ = 0;
    bool opened_ = false;
    bool dropping_ = false;
    std::uint64_t lastTime_ = 0;
    std::uint64_t lastStamp_ = 0;
    std::uint32_t threads_ = 0;
};

} // namespace clgauge::layer
