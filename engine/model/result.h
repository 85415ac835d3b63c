#pragma once

#include "model/conditions.h"
#include "model/health.h"
#include "model/kernel_answers.h"
#include "model/local_size.h"
#include "model/queue_mode.h"

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace clgauge {

using Nanoseconds = std::chrono::nanoseconds;

enum class Status { Ok, Skipped, Wrong, Failed, Crashed, Timeout, Cancelled };
enum class Timer { Device, Host };
enum class CommandKind { Kernel, Upload, Download };

/// What a reader should know beside a figure.
enum class Mark {
    Noisy,             ///< The interval stayed wide.
    Drifting,          ///< Late samples differ from early ones.
    TimerDistrusted,   ///< Timed by the host, because the device's timer is absent or wrong.
    BeyondKernelLimit, ///< The local size exceeds CL_KERNEL_WORK_GROUP_SIZE. Never recommended.
    Unadvertised,      ///< Uses a feature that the device does not list.
    Emulated,          ///< Other arithmetic stands in for an instruction that is absent or out of reach.
    ZeroCopy,          ///< No data moves, so there is no bandwidth to give. The status is Skipped.
    ReducedSize,       ///< Memory or time did not allow the usual buffers, so a cache may hold these.
    NoLink,            ///< The device shares the host's memory, so the transfer is a copy within it.
    Busy,              ///< Others used the device meanwhile, also when it was measured again.
    Restricted,        ///< An affinity or a quota left a processor only some of its cores.
    // The rest are for a user's kernel, whose outputs can only be compared with each other.
    DependsOnLocalSize, ///< Its output is not that of most local sizes.
    DependsOnDefines,   ///< Its output is not that of most combinations of macros.
    DependsOnDevice,    ///< Another device gives another output.
    Unrepeatable,       ///< Its output changes from launch to launch.
    NoOutput,           ///< The launch changed no buffer.
    Unconfirmed,        ///< No other launch gave an output to compare with.
    Screened,           ///< A search timed it briefly and alone, and did not take it among the finalists.
    Partial,            ///< Of any benchmark: the case ended early, and these are the samples so far.
};

using Parameter = std::variant<std::int64_t, std::string>;
using Parameters = std::map<std::string, Parameter, std::less<>>;

struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

/// One timed and verified batch of commands.
struct Sample {
    double value = 0;        ///< In the result's unit.
    Nanoseconds hostStart{}; ///< The host's clock around the batch, since the result's first sample.
    Nanoseconds hostEnd{};
    /// In a queue study: the same batch on one in-order queue, timed right beside this sample.
    std::optional<double> inOrder;
    /// From 0. Rounds lie apart in time, and each has buffers of its own.
    std::uint32_t round = 0;

    bool operator==(const Sample&) const = default;
};

/// One command's profiling timestamps, since the result's first event. A timestamp that was out of
/// order or otherwise impossible is left out.
struct Event {
    std::uint32_t sample = 0; ///< Index into Result::samples.
    std::uint32_t queue = 0;
    CommandKind kind = CommandKind::Kernel;
    std::optional<std::uint32_t> after; ///< Index into Result::events of the command it waited for.
    std::optional<Nanoseconds> queued;
    std::optional<Nanoseconds> submitted;
    Nanoseconds started{};
    Nanoseconds ended{};

    bool operator==(const Event&) const = default;
};

/// What one sample does. Either count is zero where the benchmark does not count it.
struct Work {
    double operations = 0;
    double bytes = 0;

    /// The count that a speed is given in.
    double amount() const { return operations > 0 ? operations : bytes; }
    bool operator==(const Work&) const = default;
};

/// What a launch did to one buffer, in two numbers that can be set against another run's.
struct OutputSum {
    double sum = 0; ///< Of the changes to its elements, each with a weight of its own.
    double scale =
        0; ///< What the relative tolerance applies to. Zero for integers, whose sums must be equal.

    bool operator==(const OutputSum&) const = default;
};

/// What a file says of a result that has a word from a newer clgauge. Kept only to be written back.
struct Withheld {
    Status status = Status::Ok;
    std::string reason;
    std::optional<double> value;
    std::optional<Interval> interval;
    std::map<std::string, double> rates;

    bool operator==(const Withheld&) const = default;
};

/// One figure, or the reason why there is none.
struct Result {
    std::string device;
    std::string benchmark;
    QueueMode queue;
    LocalSize localSize;
    LocalSizeChoice localSizeChoice = LocalSizeChoice::Driver; ///< Sweep on every point of a sweep.
    Parameters parameters;
    bool headline = false; ///< Stands for its benchmark on this device and queue mode.

    Status status = Status::Ok;
    std::string reason;          ///< For every status but Ok.
    std::optional<double> value; ///< The median of the samples; only for Ok.
    std::string unit;
    std::optional<Interval> interval; ///< 95% confidence interval of the median; only for Ok.
    Timer timer = Timer::Device;
    std::vector<Mark> marks;
    Conditions conditions;
    std::optional<MemoryCheck> memory; ///< Of a benchmark with Role::Integrity.

    Work work;
    std::optional<KernelLimits> kernel;
    std::vector<Sample> samples;
    std::size_t rejectedSamples = 0; ///< Dropped for impossible timestamps.
    /// Of the first samples (at most a few thousand commands). Empty where the device's timer is bad.
    std::vector<Event> events;

    /// Of a user's kernel, whose value is a time: what that makes of the stated work, by unit ("GB/s").
    std::map<std::string, double> rates;
    /// Of a user's kernel: results of one run whose outputs agree have the same number, from 1.
    std::size_t answer = 0;
    /// Of a user's kernel: the share of each output that a launch wrote, by parameter.
    std::map<std::string, double> written;
    std::map<std::string, OutputSum> sums; ///< Of a user's kernel, by output parameter.
    /// Of a user's kernel: the outputs that were not compared element by element.
    std::map<std::string, OutputCheck> checks;
    /// Of a user's kernel: the outputs that agree with their expected file or the reference kernel.
    std::vector<std::string> verified;
    /// Of a user's kernel that works at one local size only. While it is being measured, each size that the
    /// source suggests names itself.
    std::optional<WrittenSize> writtenFor;
    /// Of a user's kernel: what one launch moves if it reads each input once and writes each change once.
    double leastBytes = 0;

    /// Set where the status, a mark, the timer or a choice is unknown to this release. The status is then
    /// that word, and there is no value: nothing says what the word does to the figure.
    std::optional<Withheld> withheld;

    bool operator==(const Result&) const = default;
};

bool hasMark(const Result& result, Mark mark);

/// Moves the figure of a result that has an unknown word to `withheld`, and back.
void withholdIfUnknown(Result& result);
Result withoutWithholding(Result result);

/// Whether the status counts as something having gone wrong. Skipped, Cancelled and unknown words do not.
bool wentWrong(Status status);

std::optional<std::int64_t> numberOf(const Parameters& parameters, std::string_view name);
std::string textOf(const Parameters& parameters, std::string_view name);

} // namespace clgauge
