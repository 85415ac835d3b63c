#include "worker/inspect/probes.h"

#include "worker/opencl/queue.h"

#include <functional>
#include <vector>

namespace clgauge {
namespace {

struct Probe {
    Claim claim; ///< Its agreement is what a crash, a hang or an error would mean.
    std::function<void(Claim&)> observe;
};

std::vector<Probe> probesFor(Bench& bench) {
    const bool advertised = bench.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    return {{{"queue.out-of-order", "Out-of-order queue", advertised ? "Advertised" : "Not advertised", "",
              advertised ? Agreement::Broken : Agreement::Absent},
             [&bench, advertised](Claim& claim) {
                 const cl::Queue queue(bench.context(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
                 claim.observed = "Accepted";
                 claim.agreement = advertised ? Agreement::Holds : Agreement::Exceeded;
             }}};
}

} // namespace

void probeClaims(Bench& bench, std::size_t first, const protocol::Send& send) {
    std::vector<Probe> probes = probesFor(bench);
    for (std::size_t index = first; index < probes.size() && !cl::driverLost; ++index) {
        Claim& claim = probes[index].claim;
        send(protocol::Probing{claim});
        send(protocol::Step{protocol::Phase::Run});
        try {
            probes[index].observe(claim);
        } catch (const cl::Error& error) {
            claim.observed = bench.context().explain(error);
        }
        send(protocol::Probing{claim, true});
    }
}

} // namespace clgauge
