#include "worker/inspect/properties/kernel_inspection.h"

#include "worker/inspect/properties/image_formats.h"
#include "worker/measure/bench/failure.h"

namespace clgauge {

void inspectKernel(Bench& bench, const protocol::Send& send) {
    constexpr std::string_view source =
        "kernel void scale(global float* data) { data[get_global_id(0)] *= 2; }";
    // Sent apart, so that a compiler that crashes does not take the formats with it.
    send(protocol::Inspected{.properties = readImageFormats(bench)});
    protocol::Inspected inspected;
    try {
        inspected.kernel = cl::Kernel(bench.build(source), "scale").limits();
    } catch (const cl::Error&) {
        inspected.kernelProblem = reportCurrentFailure(bench, "a small kernel").reason;
    }
    send(inspected);
}

} // namespace clgauge
