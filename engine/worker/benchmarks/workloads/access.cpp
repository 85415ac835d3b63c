#include "worker/benchmarks/workloads/access.h"

#include "worker/benchmarks/workloads/kernel_workload.h"

namespace clgauge {

Defines Access::defines(Defines more) const {
    more.insert({{"WIDTH", whole(width)}, {"TILE", whole(tile)}, {"RUN", whole(run)}});
    return more;
}

Parameters Access::parameters() const {
    return {
        {"width", whole(width)}, {"run", whole(run)}, {"access", tile == 1 ? "contiguous" : "interleaved"}};
}

} // namespace clgauge
