#include "recording/log/process_records.h"

#include "text/lists.h"

#include <iterator>
#include <utility>

namespace clgauge::logged {
namespace {

constexpr std::size_t longestLine = 100'000;

} // namespace

ProcessRecords::ProcessRecords(const LogFile& file, Reading& reading)
    : reading_(reading), decoder_(file), process_(reading.processes++) {
    LogDecoder ahead(file);
    Process process{file.header.pid, {}, Time(file.header.began)};
    while (const std::optional<LogRecord> record = ahead.next()) {
        if (const auto* done = std::get_if<Completed>(&*record);
            done && done->completion == Completion::Timed)
            clocks_[done->device].learn(*done);
        else if (std::holds_alternative<PlacedDevice>(*record))
            clocks_.emplace_back();
        else if (std::holds_alternative<Process>(*record))
            process = std::get<Process>(*record);
    }
    for (DeviceClock& clock : clocks_)
        clock.settle();
    reading_.visitor.process(process);
}

void ProcessRecords::take(const Process& /*record*/) {}

void ProcessRecords::take(const AskedSize& record) {
    reading_.resizes.ask(record);
}

void ProcessRecords::take(const UnseenExtension& record) {
    reading_.extensions.insert(record.function);
}

void ProcessRecords::take(const PlacedDevice& record) {
    // Equal sub-devices of one process stay apart.
    std::uint32_t number = 0;
    while (number < reading_.devices.size() &&
           (reading_.devices[number] != record || contains(devices_, number)))
        ++number;
    if (number == reading_.devices.size()) {
        reading_.devices.push_back(record);
        reading_.visitor.device(record.device);
    }
    if (devices_.size() < clocks_.size() && clocks_[devices_.size()].runsOff())
        reading_.doubtfulTimers.insert(number);
    devices_.push_back(number);
}

void ProcessRecords::take(Queue record) {
    record.process = process_;
    record.device = devices_[record.device];
    queues_.push_back(reading_.queues++);
    reading_.visitor.queue(record);
}

void ProcessRecords::take(Kernel record) {
    record.device = devices_[record.device];
    const auto [entry, isNew] =
        reading_.kernelNumbers.emplace(std::tuple(record.name, record.program, record.device),
                                       static_cast<std::uint32_t>(reading_.kernels.size()));
    kernels_.push_back(entry->second);
    if (isNew)
        reading_.visitor.kernel(reading_.kernels.emplace_back(std::move(record)));
}

void ProcessRecords::take(Command record) {
    record.call.process = process_;
    record.queue = queues_[record.queue];
    if (record.kind == CommandKind::Kernel)
        record.kernel = kernels_[record.kernel];
    if (record.resize != Resize::NotAsked)
        reading_.resizes.count(record, reading_.kernels[record.kernel]);
    unsettled_.push_back(&std::get<Command>(line_.emplace_back(std::move(record))));
}

void ProcessRecords::take(HostCall record) {
    record.call.process = process_;
    if (record.queue)
        record.queue = queues_[*record.queue];
    line_.emplace_back(record);
}

void ProcessRecords::take(Build record) {
    record.call.process = process_;
    line_.emplace_back(record);
}

void ProcessRecords::complete(Command& command, const Completed& record) {
    command.completion = record.completion;
    command.stamps.reset();
    if (record.completion != Completion::Timed)
        return;
    if (record.device < clocks_.size())
        command.stamps = clocks_[record.device].place(record);
    if (!command.stamps) {
        command.completion = Completion::Untimed;
        reading_.doubtfulTimers.insert(devices_[record.device]);
    }
}

void ProcessRecords::take(const Completed& record) {
    if (!unsettled_.empty() && record.id - unsettled_.front()->id < unsettled_.size()) {
        complete(*unsettled_[static_cast<std::size_t>(record.id - unsettled_.front()->id)], record);
    } else if (auto late = overtaken_.extract(record.id)) {
        complete(late.mapped(), record);
        line_.emplace_front(std::move(late.mapped()));
    }
}

// Only an overtaken command is in the line without being among the unsettled, and it has completed.
bool ProcessRecords::frontIsReady() {
    for (; !line_.empty(); line_.pop_front(), unsettled_.pop_front()) {
        auto* command = std::get_if<Command>(&line_.front());
        if (!command || command->completion != Completion::Unfinished)
            return true;
        if (line_.size() <= longestLine)
            return false;
        overtaken_[command->id] = std::move(*command);
    }
    return false;
}

void ProcessRecords::finish() {
    finished_ = true;
    reading_.tornLogs += decoder_.torn() ? 1 : 0;
    while (!overtaken_.empty())
        line_.emplace_front(std::move(overtaken_.extract(std::prev(overtaken_.end())).mapped()));
}

std::optional<Time> ProcessRecords::peek() {
    while (!finished_ && !frontIsReady()) {
        if (std::optional<LogRecord> record = decoder_.next())
            std::visit([this](auto& some) { this->take(std::move(some)); }, *record);
        else
            finish();
    }
    if (line_.empty())
        return std::nullopt;
    return std::visit([](const auto& record) { return record.call.returned; }, line_.front());
}

void ProcessRecords::deliver() {
    if (const auto* command = std::get_if<Command>(&line_.front())) {
        reading_.visitor.command(*command);
        if (!unsettled_.empty() && unsettled_.front() == command)
            unsettled_.pop_front();
    } else if (const auto* call = std::get_if<HostCall>(&line_.front())) {
        reading_.visitor.hostCall(*call);
    } else {
        reading_.visitor.build(std::get<Build>(line_.front()));
    }
    line_.pop_front();
}

} // namespace clgauge::logged
