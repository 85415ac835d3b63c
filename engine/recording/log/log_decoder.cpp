#include "recording/log/log_decoder.h"

#include <limits>

namespace clgauge::logged {
namespace {

// Years, and small enough that sums of times stay in range.
constexpr std::uint64_t longestSpan = std::uint64_t{1} << 56;
constexpr std::uint64_t anyWord = std::numeric_limits<std::uint32_t>::max();

// Some drivers leave the first two at zero, or stamp them late. Nothing where the last two are of no use.
std::optional<std::array<std::int64_t, 4>> orderedStamps(std::array<std::uint64_t, 4> stamps) {
    auto& [queued, submitted, started, ended] = stamps;
    if (started == 0 || ended < started || ended - started > longestSpan || ended >> 62U != 0)
        return std::nullopt;
    if (submitted == 0 || submitted > started || started - submitted > longestSpan)
        submitted = started;
    if (queued == 0 || queued > submitted || submitted - queued > longestSpan)
        queued = submitted;
    return std::array{static_cast<std::int64_t>(queued), static_cast<std::int64_t>(submitted),
                      static_cast<std::int64_t>(started), static_cast<std::int64_t>(ended)};
}

} // namespace

std::uint32_t LogDecoder::below(std::uint64_t limit) {
    const std::uint64_t value = numbers_.next();
    if (value >= limit)
        throw TornLog();
    return static_cast<std::uint32_t>(value);
}

template <class Choice>
Choice LogDecoder::upTo(Choice last) {
    return static_cast<Choice>(below(static_cast<std::uint64_t>(last) + 1));
}

std::string LogDecoder::text() {
    std::string bytes(below(longestText + 1), '\0');
    for (char& byte : bytes)
        byte = static_cast<char>(numbers_.next());
    return bytes;
}

LocalSize LogDecoder::extents(std::size_t count) {
    LocalSize size(count);
    for (std::size_t& extent : size)
        extent = static_cast<std::size_t>(numbers_.next());
    return size;
}

Time LogDecoder::time() {
    lastTime_ += unfoldSign(numbers_.next());
    if (lastTime_ + longestSpan > 2 * longestSpan)
        throw TornLog();
    return Time(static_cast<std::int64_t>(lastTime_));
}

// The items of a braced list are evaluated in order.

Call LogDecoder::call() {
    return {.thread = below(anyWord), .began = time(), .returned = time()};
}

PlacedDevice LogDecoder::device() {
    ++devices_;
    return {{text(), text(), text(), text(), text(), text(), numbers_.next(),
             static_cast<std::uint32_t>(numbers_.next()), flag()},
            numbers_.next()};
}

Kernel LogDecoder::kernel() {
    ++kernels_;
    Kernel read{text(),          below(devices_), numbers_.next(), numbers_.next(),
                numbers_.next(), numbers_.next(), extents(3)};
    if (read.requiredSize.front() == 0)
        read.requiredSize.clear();
    return read;
}

Command LogDecoder::command() {
    Command read{++commands_, call(), below(queues_), upTo(CommandKind::Other), below(anyWord), flag()};
    read.waitsFor.resize(below(mostDependencies + 1));
    for (std::uint64_t& id : read.waitsFor)
        id = read.id - numbers_.next();
    if (read.kind != CommandKind::Kernel) {
        read.bytes = numbers_.next();
        read.hostMemory = upTo(HostMemory::Pinned);
        return read;
    }
    read.kernel = below(kernels_);
    read.resize = upTo(Resize::Refused);
    read.dimensions = below(4);
    for (std::uint32_t axis = 0; axis < read.dimensions; ++axis) {
        read.global[axis] = numbers_.next();
        read.local[axis] = numbers_.next();
        read.offset[axis] = numbers_.next();
    }
    return read;
}

Completed LogDecoder::completed() {
    Completed read{commands_ - numbers_.next(), upTo(Completion::Failed)};
    if (read.completion != Completion::Timed)
        return read;
    read.device = below(devices_);
    read.seen = time();
    read.began = read.seen - Time(static_cast<std::int64_t>(numbers_.next() % longestSpan));
    std::array<std::uint64_t, 4> stamps{};
    for (std::uint64_t& stamp : stamps)
        stamp = lastStamp_ += unfoldSign(numbers_.next());
    if (const auto ordered = orderedStamps(stamps))
        read.stamps = *ordered;
    else
        read.completion = Completion::Untimed;
    return read;
}

HostCall LogDecoder::hostCall() {
    HostCall read{call(), upTo(HostWork::Layer)};
    if (const std::uint32_t queue = below(std::uint64_t{queues_} + 1); queue > 0)
        read.queue = queue - 1;
    read.bytes = numbers_.next();
    return read;
}

LogRecord LogDecoder::record() {
    switch (upTo(Tag::Extension)) {
    case Tag::Process:
        return Process{file_->header.pid, text(), Time(file_->header.began)};
    case Tag::AskedSize:
        return AskedSize{text(), extents(below(4))};
    case Tag::Device:
        return device();
    case Tag::Queue:
        ++queues_;
        return Queue{0, below(devices_), flag(), flag()};
    case Tag::Kernel:
        return kernel();
    case Tag::Command:
        return command();
    case Tag::Completed:
        return completed();
    case Tag::HostCall:
        return hostCall();
    case Tag::Build:
        return Build{call(), upTo(BuildStep::Link), upTo(ProgramOrigin::Linked), numbers_.next(), flag()};
    case Tag::Extension:
        return UnseenExtension{text()};
    }
    throw TornLog();
}

std::optional<LogRecord> LogDecoder::next() {
    if (torn_ || numbers_.atEnd())
        return std::nullopt;
    try {
        return record();
    } catch (const TornLog&) {
        torn_ = true;
        return std::nullopt;
    }
}

} // namespace clgauge::logged
