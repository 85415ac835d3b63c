#pragma once

#include "recording/log/log_format.h"

#include <cstdint>
#include <exception>
#include <filesystem>
#include <vector>

namespace clgauge::logged {

struct LogFile {
    std::filesystem::path path;
    LogHeader header{}; ///< As it was when listed. All zero where the process could not write it.
};

/// The earliest first. Throws InputError.
std::vector<LogFile> listLogs(const std::filesystem::path& folder);

/// A log ends in the middle of a record, or holds what the layer would not write.
struct TornLog : std::exception {};

/// The numbers of one log. It holds no file open, since thousands may be read side by side.
class LogNumbers {
public:
    explicit LogNumbers(const LogFile& file) : file_(&file) {}

    bool atEnd() const { return at_ == buffer_.size() && offset_ >= file_->header.length; }

    /// Throws TornLog.
    std::uint64_t next();

private:
    void refill();

    const LogFile* file_;
    std::uint64_t offset_ = sizeof(LogHeader); ///< Of what follows the buffer.
    std::vector<std::uint8_t> buffer_;
    std::size_t at_ = 0;
};

} // namespace clgauge::logged
