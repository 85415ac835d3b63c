#include "recording/log/resize_tally.h"

#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

namespace clgauge::logged {
namespace {

std::string whyNotResized(const Command& launch, const Kernel& kernel) {
    const std::string range =
        toString(LocalSize(launch.global.begin(), launch.global.begin() + launch.dimensions));
    switch (launch.resize) {
    case Resize::OtherDimensions:
        return fmt::format("the range has {}, as in {}", formatCount(launch.dimensions, "dimension"), range);
    case Resize::FixedByKernel: {
        LocalSize required = kernel.requiredSize;
        required.resize(launch.dimensions);
        return fmt::format("the kernel requires {}", toString(required));
    }
    case Resize::TooLarge:
        return fmt::format("the kernel allows at most {} a group",
                           formatCount(kernel.maxGroupSize, "work-item"));
    case Resize::DoesNotDivide:
        return fmt::format("it does not divide the range, as in {}", range);
    default:
        return "the driver refused it";
    }
}

std::string launchCount(std::uint64_t count) {
    return fmt::format("{} {}", withThousands(std::to_string(count)), count == 1 ? "launch" : "launches");
}

std::string neverLaunched(const std::string& name, const std::vector<Kernel>& kernels) {
    constexpr std::size_t mostNames = 8;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < kernels.size() && names.size() <= mostNames; ++index)
        addOnce(names, kernels[index].name);
    if (names.size() > mostNames)
        names.back() = "others";
    return fmt::format("No kernel named \"{}\" was launched, so its local size was not used.{}", name,
                       names.empty() ? "" : fmt::format(" The program launched {}.", formatList(names)));
}

} // namespace

void ResizeTally::ask(const AskedSize& asked) {
    asked_[asked.kernel].size = asked.size;
}

void ResizeTally::count(const Command& launch, const Kernel& kernel) {
    Asked& asked = asked_[kernel.name];
    Cases& cases = asked.cases[launch.resize];
    if (launch.resize == Resize::Applied)
        asked.usesLocalMemory = asked.usesLocalMemory || kernel.localBytes > 0;
    else if (cases.count == 0)
        cases.reason = whyNotResized(launch, kernel);
    ++cases.count;
}

std::vector<Resizing> ResizeTally::accounts(const std::vector<Kernel>& kernels) const {
    std::vector<Resizing> all;
    for (const auto& [name, asked] : asked_) {
        Resizing& made = all.emplace_back(Resizing{name, asked.size});
        std::string reasons;
        for (const auto& [resize, cases] : asked.cases) {
            made.launches += cases.count;
            if (resize == Resize::Applied)
                made.applied = cases.count;
            else
                reasons += fmt::format(" {} kept the program's own, because {}.", launchCount(cases.count),
                                       cases.reason);
        }
        if (made.launches == 0) {
            made.account = neverLaunched(name, kernels);
            continue;
        }
        made.account = fmt::format(
            "{} was used for {} of {} of \"{}\".{}",
            asked.size.empty() ? "The driver's local size" : "Local size " + toString(asked.size),
            withThousands(std::to_string(made.applied)), launchCount(made.launches), name, reasons);
        if (asked.usesLocalMemory)
            made.account += " The kernel uses local memory, which may be sized for the program's own local "
                            "size, so check the program's output.";
    }
    return all;
}

} // namespace clgauge::logged
