#include "worker/inspect/probes/probes.h"

#include "worker/inspect/probes/probe.h"
#include "worker/measure/bench/failure.h"

#include <map>

namespace clgauge {
namespace {

using Needs = Probe::Needs;

Probes allProbes(const DeviceFacts& device) {
    Probe compiler = featureProbe("compiler", "Compiler",
                                  flagOf(device.properties(), "CL_DEVICE_COMPILER_AVAILABLE") != false,
                                  [](Testbed& testbed, std::string&) {
                                      testbed.program();
                                      return "Builds a plain kernel.";
                                  });
    compiler.needs = Needs::Nothing;
    Probes probes{compiler};
    for (const auto part : {queueProbes, timerProbes, workGroupProbes, languageProbes, memoryProbes}) {
        const Probes more = part(device);
        probes.insert(probes.end(), more.begin(), more.end());
    }
    return probes;
}

class Prober {
public:
    Prober(Bench& bench, const protocol::Send& send) : testbed_(bench), send_(send) {}

    Claim observed(const Probe& probe) {
        Claim claim = probe.claim;
        if (!probe.observe)
            return claim;

        // A fault in the groundwork says nothing about this claim.
        claim.agreement = Agreement::Unknown;
        announce(claim);
        if (probe.needs != Needs::Nothing && !isMet(Needs::Compiler)) {
            claim.observed = "Not tried: no kernel can be built.";
        } else if (probe.needs == Needs::Launch && !isMet(Needs::Launch)) {
            claim.observed = "Not tried: a plain kernel does not run correctly.";
        } else {
            claim = probe.claim;
            announce(claim);
            tryClaim(probe, claim);
        }
        return claim;
    }

private:
    void announce(const Claim& claim) const {
        send_(protocol::Probing{claim});
        send_(protocol::Step{protocol::Phase::Run});
    }

    bool isMet(Needs need) {
        const auto [known, isNew] = met_.emplace(need, true);
        try {
            if (isNew && need == Needs::Compiler)
                testbed_.program();
            else if (isNew)
                testbed_.runChain(testbed_.bench().service());
        } catch (const std::runtime_error&) {
            // The first two probes tell why.
            known->second = false;
        }
        return known->second;
    }

    void tryClaim(const Probe& probe, Claim& claim) {
        try {
            testbed_.bench().context().forgetMessages();
            probe.observe(testbed_, claim);
        } catch (const std::exception&) {
            claim.observed += (claim.observed.empty() ? "" : " ") + currentFailure(testbed_.bench()).reason;
        }
    }

    Testbed testbed_;
    const protocol::Send& send_;
    std::map<Needs, bool> met_;
};

} // namespace

void probeClaims(Bench& bench, std::size_t first, const protocol::Send& send) {
    const Probes probes = allProbes(bench.device());
    Prober prober(bench, send);
    for (std::size_t index = first; index < probes.size() && !cl::driverLost; ++index)
        send(protocol::Probing{prober.observed(probes[index]), true});
}

} // namespace clgauge
