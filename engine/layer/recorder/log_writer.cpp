#include "layer/recorder/log_writer.h"

#include "layer/host/surroundings.h"

#include <atomic>
#include <cstdlib>
#include <new>
#include <string>
#include <utility>

namespace clgauge::layer {

LogWriter& LogWriter::begin(logged::Tag tag) {
    if (!opened_)
        open();
    return numbers(tag);
}

void LogWriter::open() {
    opened_ = true;
    dropping_ = true;
    const std::string name = processName();
    const std::int64_t start = std::strtoll(variable(logged::startVariable).c_str(), nullptr, 10);
    const std::int64_t began = logged::hostClock() - start;
    // A process keeps its id through exec().
    file_ = recordingFolder() /
            (std::to_string(processId()) + "-" + std::to_string(began) + logged::logExtension);
    std::uint8_t* bytes = first_.append(file_, 0);
    if (!bytes)
        return;
    header_ = new (bytes) logged::LogHeader{
        .magic = logged::logMagic, .length = sizeof(logged::LogHeader), .pid = processId(), .began = began};
    at_ = bytes + sizeof(logged::LogHeader);
    end_ = bytes + MappedWindow::size;
    fileSize_ = MappedWindow::size;
    lastTime_ = static_cast<std::uint64_t>(start);
    dropping_ = false;
    numbers(logged::Tag::Process).text(name).commit();
}

void LogWriter::commit() {
    if (dropping_)
        return;
    std::atomic_thread_fence(std::memory_order_release);
    header_->length = fileSize_ - static_cast<std::uint64_t>(end_ - at_);
}

void LogWriter::countCommand(bool isLaunch) {
    if (!header_)
        return;
    ++header_->commands;
    header_->launches += isLaunch ? 1 : 0;
}

void LogWriter::advance() {
    // Also if an exception leaves half a record.
    dropping_ = true;
    at_ = end_ = latest_.append(file_, fileSize_);
    if (!at_) {
        header_->full = 1;
        return;
    }
    end_ += MappedWindow::size;
    fileSize_ += MappedWindow::size;
    dropping_ = false;
}

void LogWriter::put(std::uint8_t byte) {
    if (at_ == end_ && !dropping_)
        advance();
    if (!dropping_)
        *at_++ = byte;
}

void LogWriter::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U)
        put(static_cast<std::uint8_t>(value | 0x80U));
    put(static_cast<std::uint8_t>(value));
}

LogWriter& LogWriter::text(std::string_view bytes) {
    bytes = bytes.substr(0, logged::longestText);
    number(bytes.size());
    for (const char byte : bytes)
        number(static_cast<std::uint8_t>(byte));
    return *this;
}

LogWriter& LogWriter::time(std::int64_t clock) {
    const auto value = static_cast<std::uint64_t>(clock);
    return numbers(logged::foldSign(value - std::exchange(lastTime_, value)));
}

LogWriter& LogWriter::call(const CallTime& spent) {
    // After a fork, the thread lives on and the log is a new one.
    thread_local std::pair<const LogWriter*, std::uint32_t> known{};
    if (known.first != this)
        known = {this, threads_++};
    return numbers(known.second).time(spent.began).time(spent.returned);
}

LogWriter& LogWriter::timestamps(const std::array<std::uint64_t, 4>& stamps) {
    for (const std::uint64_t stamp : stamps)
        number(logged::foldSign(stamp - std::exchange(lastStamp_, stamp)));
    return *this;
}

} // namespace clgauge::layer
