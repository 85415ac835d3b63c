#include "analysis/recording/recording_answer.h"

#include "model/names.h"
#include "rules/hues.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

struct IdleCause {
    Nanoseconds IdleTime::*time;
    const char* title;
    const char* clause; ///< Follows "idle for 3 s".
    std::size_t colour; ///< Builds and waits have theirs from the timeline.
};

constexpr std::array idleCauses{
    IdleCause{&IdleTime::before, "Own code, at the start",
              "in the program's own code, before its first command", greenHue},
    IdleCause{&IdleTime::settingUp, "Making contexts and buffers",
              "while contexts, queues and buffers were made", purpleHue},
    IdleCause{&IdleTime::building, "Building programs", "while programs were built", amberHue},
    IdleCause{&IdleTime::firstLaunches, "Kernels' first launches", "while kernels started for the first time",
              pinkHue},
    IdleCause{&IdleTime::enqueueing, "Enqueueing commands", "while commands were enqueued", orangeHue},
    IdleCause{&IdleTime::waiting, "Waiting for an idle device",
              "while the host waited, though no command was running", greyHue},
    IdleCause{&IdleTime::between, "Own code, between commands", "in the program's own code, between commands",
              skyHue},
    IdleCause{&IdleTime::after, "Own code, at the end", "in the program's own code, after its last command",
              greenHue + hueCount},
    IdleCause{&IdleTime::recording, "clgauge itself", "while clgauge collected times or saved a launch",
              purpleHue + hueCount},
};

/// ", 82% of it in blur (90 launches)".
std::string clauseOnBusiest(const Recording& recording) {
    Nanoseconds all{};
    Nanoseconds most{};
    std::string what;
    const auto weigh = [&](Nanoseconds total, const auto& describe) {
        all += total;
        if (total > most) {
            most = total;
            what = describe();
        }
    };
    for (const RecordedKernel& kernel : recording.kernels)
        weigh(kernel.total,
              [&] { return fmt::format("{} of {}", formatTimes(kernel.launches, "launch"), kernel.name); });
    for (const RecordedTransfer& transfer : recording.transfers) {
        weigh(transfer.all.total, [&] {
            return formatTimes(transfer.all.count, transfer.kind == RecordedKind::Other
                                                       ? "other command"
                                                       : nameOf(transfer.kind));
        });
    }
    if (what.empty())
        return {};
    return fmt::format(", and {} of that work was {}",
                       most == all ? "all" : formatPercent(shareOf(most, all)), what);
}

std::uint64_t untimedCommandsIn(const Recording& recording) {
    std::uint64_t count = 0;
    for (const RecordedKernel& kernel : recording.kernels)
        count += kernel.untimed;
    for (const RecordedTransfer& transfer : recording.transfers)
        count += transfer.kind == RecordedKind::Marker ? 0 : transfer.untimed.count;
    return count;
}

std::string sentencesOnTime(const Recording& recording) {
    const Nanoseconds elapsed = recording.program.elapsed;
    const std::string ran = fmt::format("{} ran for {}", recording.program.name, formatDuration(elapsed));
    const std::uint64_t commands = commandsIn(recording);
    if (commands == 0)
        return ran + ", and no OpenCL command was seen.";
    const std::uint64_t untimed = untimedCommandsIn(recording);
    if (recording.busy == Nanoseconds{})
        return fmt::format("{} and issued {}, but no time on a device was measured.", ran,
                           formatTimes(commands, "command"));

    const bool several = allWhere(recording.devices, &RecordedDevice::commands).size() > 1;
    std::string answer =
        fmt::format("{}. {} device was busy for {}{} ({}){}.", ran, several ? "A" : "The",
                    untimed > 0 ? "at least " : "", formatDuration(recording.busy),
                    formatPercent(shareOf(recording.busy, elapsed)), clauseOnBusiest(recording));
    if (20 * untimed > commands)
        return answer + fmt::format(" Of {}, {} could not be timed.", formatTimes(commands, "command"),
                                    withThousands(std::to_string(untimed)));
    const IdleCause& cause =
        *std::max_element(idleCauses.begin(), idleCauses.end(), [&](const auto& one, const auto& other) {
            return recording.idle.*one.time < recording.idle.*other.time;
        });
    if (const Nanoseconds time = recording.idle.*cause.time; shareOf(time, elapsed) >= 0.05)
        answer += fmt::format(" The largest part of the rest, {} ({}), passed {}.", formatDuration(time),
                              formatPercent(shareOf(time, elapsed)), cause.clause);
    return answer;
}

} // namespace

std::uint64_t commandsIn(const Recording& recording) {
    std::uint64_t count = 0;
    for (const RecordedDevice& device : recording.devices)
        count += device.commands;
    return count;
}

double shareOf(Nanoseconds part, Nanoseconds whole) {
    return whole.count() > 0 ? static_cast<double>(part.count()) / static_cast<double>(whole.count()) : 0;
}

std::string formatTimes(std::uint64_t count, std::string_view noun) {
    std::string words = fmt::format("{} {}", withThousands(std::to_string(count)), noun);
    if (count == 1)
        return words;
    if (words.ends_with('y'))
        return words.replace(words.size() - 1, 1, "ies");
    return words + (words.ends_with("ch") || words.ends_with('s') ? "es" : "s");
}

double rateOf(const CommandTally& copies) {
    return copies.total.count() > 0
               ? static_cast<double>(copies.bytes) / static_cast<double>(copies.total.count())
               : 0;
}

std::optional<double> rateOf(const RecordedTransfer& transfer) {
    constexpr std::array moving{RecordedKind::Upload, RecordedKind::Download, RecordedKind::Copy,
                                RecordedKind::Fill};
    const double rate =
        rateOf(CommandTally{0, transfer.all.bytes - transfer.untimed.bytes, transfer.all.total});
    return rate > 0 && contains(moving, transfer.kind) ? std::optional(rate) : std::nullopt;
}

std::string_view titleOf(RecordedKind kind) {
    constexpr auto titles = std::to_array<std::string_view>(
        {"Kernel", "Upload", "Download", "Copy", "Fill", "Map", "Unmap", "Marker", "Other"});
    return titles.at(static_cast<std::size_t>(kind));
}

std::string answerOf(const Recording& recording) {
    const bool doubtful = std::ranges::count(recording.findings, logIncomplete, &RecordingFinding::kind) > 0;
    return sentencesOnTime(recording) + (doubtful ? " The log has gaps, which the findings name." : "");
}

std::string bylineOf(const Recording& recording) {
    std::vector<std::string> names;
    for (const RecordedDevice* device : allWhere(recording.devices, &RecordedDevice::commands))
        names.push_back(device->name);
    const ProgramFacts& program = recording.program;
    return fmt::format("{}{}{}, {}", formatTimes(commandsIn(recording), "command"),
                       program.processes > 1 ? " from " + formatTimes(program.processes, "process") : "",
                       names.empty() ? "" : " on " + formatList(names),
                       program.signal != 0 ? fmt::format("ended by signal {}", program.signal)
                                           : fmt::format("exit status {}", program.exitStatus));
}

std::vector<TimeShare> timeSharesOf(const Recording& recording) {
    std::vector<TimeShare> shares{{"Device busy", recording.busy, false}};
    for (const IdleCause& cause : idleCauses) {
        const bool whole = cause.time == &IdleTime::before && recording.busy == Nanoseconds{};
        shares.push_back({whole ? "Own code" : cause.title, recording.idle.*cause.time, true, cause.colour});
    }
    std::erase_if(shares, [](const TimeShare& share) { return share.time <= Nanoseconds{}; });
    return shares;
}

} // namespace clgauge
