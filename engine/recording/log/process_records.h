#pragma once

#include "recording/log/device_clock.h"
#include "recording/log/log_decoder.h"
#include "recording/log/log_reader.h"
#include "recording/log/resize_tally.h"

#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace clgauge::logged {

/// What the logs of one recording share as they are read.
struct Reading {
    Visitor& visitor;
    std::uint32_t processes = 0;
    std::uint32_t queues = 0;
    std::vector<PlacedDevice> devices;
    std::vector<Kernel> kernels;
    std::map<std::tuple<std::string, std::uint64_t, std::uint32_t>, std::uint32_t> kernelNumbers;
    ResizeTally resizes;

    std::size_t tornLogs = 0;
    std::set<std::string> extensions;
    std::set<std::uint32_t> doubtfulTimers; ///< By device.
};

/// One process's commands, host calls and builds, in order. It joins each command with its completion, and
/// gives everything its number in the whole recording.
class ProcessRecords {
public:
    /// Reads the whole log once, for its devices' clocks.
    ProcessRecords(const LogFile& file, Reading& reading);

    /// When the next record's call returned. Nothing after the last.
    std::optional<Time> peek();
    /// Hands that record to the visitor.
    void deliver();

private:
    void take(const Process& record);
    void take(const AskedSize& record);
    void take(const PlacedDevice& record);
    void take(Queue record);
    void take(Kernel record);
    void take(Command record);
    void take(const Completed& record);
    void take(HostCall record);
    void take(Build record);
    void take(const UnseenExtension& record);

    void complete(Command& command, const Completed& record);
    bool frontIsReady();
    void finish();

    Reading& reading_;
    LogDecoder decoder_;
    std::uint32_t process_;
    bool finished_ = false;
    std::vector<DeviceClock> clocks_;
    std::vector<std::uint32_t> devices_, queues_, kernels_; ///< From the log's numbers to the recording's.

    std::deque<std::variant<Command, HostCall, Build>> line_;
    std::deque<Command*> unsettled_;             ///< Those in the line, with consecutive ids.
    std::map<std::uint64_t, Command> overtaken_; ///< Unfinished ones that would have held up too many.
};

} // namespace clgauge::logged
