#include "worker/inspect/probes/probe.h"

#include "embedded/probes_cl.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// Emulators allow groups of millions, which would take long to try and tell nothing.
constexpr std::size_t largestTried = 65536;

/// The lower of two limits, of which zero stands for an unknown one.
std::size_t lowerLimit(std::size_t a, std::size_t b) {
    return a == 0 || b == 0 ? std::max(a, b) : std::min(a, b);
}

std::size_t deviceLimit(const DeviceFacts& device, std::size_t axis) {
    const std::vector<std::uint64_t> sizes = numbersOf(device.properties(), "CL_DEVICE_MAX_WORK_ITEM_SIZES");
    return lowerLimit(static_cast<std::size_t>(device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE")),
                      axis < sizes.size() ? static_cast<std::size_t>(sizes[axis]) : 0);
}

std::string limitText(std::size_t limit) {
    return limit == 0 ? "unknown" : std::to_string(limit);
}

/// Closes in on the largest local size that launches along one axis.
class Search {
public:
    Search(Testbed& testbed, const cl::Kernel& mark, std::size_t axis)
        : testbed_(testbed), mark_(mark), axis_(axis) {}

    /// Does nothing if the answer for this size follows from earlier ones.
    void attempt(std::size_t size) {
        if (size <= works_ || size >= fails_ || cl::driverLost)
            return;
        try {
            testbed_.runGroups(mark_, axis_, 2 * size, size);
            works_ = size;
        } catch (const std::runtime_error&) {
            fails_ = size;
            failure_ = currentFailure(testbed_.bench()).reason;
        }
    }

    void bisect() {
        while (fails_ - works_ > 1 && !cl::driverLost)
            attempt(works_ + (fails_ - works_) / 2);
    }

    std::size_t largest() const { return works_; }

    std::string summary() const {
        if (failure_.empty())
            return fmt::format("{} launches; nothing larger was tried.", works_);
        if (works_ == 0)
            return fmt::format("At {}: {}", fails_, failure_);
        return fmt::format("{} launches. At {}: {}", works_, fails_, failure_);
    }

private:
    Testbed& testbed_;
    const cl::Kernel& mark_;
    std::size_t axis_;
    std::size_t works_ = 0;
    std::size_t fails_ = largestTried + 1;
    std::string failure_;
};

void observeLargest(Testbed& testbed, Claim& claim, std::size_t axis) {
    const cl::Kernel mark(testbed.program(), "mark");
    const std::size_t ofDevice = deviceLimit(testbed.device(), axis);
    const std::size_t ofKernel = mark.limits().maxGroupSize;
    const std::size_t promised = std::min(lowerLimit(ofDevice, ofKernel), largestTried);
    claim.claimed += ", kernel " + limitText(ofKernel);
    testbed.bench().send(protocol::Probing{claim});

    // The limits come first: the answer is nearly always one of them, and each launch can cost a compilation.
    Search search(testbed, mark, axis);
    search.attempt(promised);
    if (search.largest() == promised) {
        // Past this point, a crash breaks no promise.
        claim.agreement = Agreement::Unknown;
        testbed.bench().send(protocol::Probing{claim});
    }
    for (const std::size_t size : {promised + 1, ofDevice, ofDevice + 1})
        search.attempt(size);
    search.bisect();

    claim.observed = search.summary();
    if (promised > 0 && search.largest() >= promised)
        claim.agreement = search.largest() == promised ? Agreement::Holds : Agreement::Exceeded;
}

std::string tryNonUniform(Testbed& testbed, std::string& /*progress*/) {
    const cl::Program program = testbed.buildModern(embedded::probes_cl);
    testbed.runGroups(cl::Kernel(program, "mark"), 0, 5, 2);
    return "5 work-items run in groups of 2, 2 and 1.";
}

} // namespace

Probes workGroupProbes(const DeviceFacts& device) {
    Probes probes;
    for (const char name : {'x', 'y', 'z'}) {
        const auto axis = static_cast<std::size_t>(name - 'x');
        probes.push_back({{.id = fmt::format("work-group.{}", name),
                           .title = fmt::format("Largest local size in {}", name),
                           .claimed = "Device " + limitText(deviceLimit(device, axis)),
                           .agreement = Agreement::Broken},
                          [axis](Testbed& testbed, Claim& claim) { observeLargest(testbed, claim, axis); }});
    }
    const Probe nonUniform =
        featureProbe("work-group.non-uniform", "Non-uniform work-groups",
                     advertisesModern(device, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT"), tryNonUniform);
    probes.push_back(deviceLimit(device, 0) == 1 ? untried(nonUniform, "groups have one work-item at most.")
                                                 : nonUniform);
    return probes;
}

} // namespace clgauge
