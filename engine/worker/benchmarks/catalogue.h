#pragma once

#include "worker/measure/trials/workload.h"

#include <string_view>
#include <vector>

namespace clgauge {

/// Every benchmark, in running order.
const std::vector<Definition>& catalogue();

/// Null for an unknown id.
const Definition* findDefinition(std::string_view id);

namespace benchmarks {

Definition fp32();
Definition fp64();
Definition fp16();
Definition int64();
Definition int32();
Definition int16();
Definition int8Dot();
Definition special();
Definition matrixUnits(Peak peak);
Definition sustained();

Definition memoryRead();
Definition memoryWrite();
Definition memoryCopy();
Definition memoryTriad();
Definition memoryLocal();
Definition memoryImage();
Definition memoryVolume();
Definition memoryAtomics();
Definition memoryStride();
Definition memoryCache();
Definition memoryLatency();
Definition memoryIntegrity();

Definition transferToDevice();
Definition transferToHost();
Definition transferBoth();

Definition launchLatency();
Definition launchRate();
Definition launchBuild();

Definition matmul();
Definition stencil();
Definition reduce();

Definition queueOverlap();
Definition queuePipeline();
Definition queueBatching();
Definition queueProfiling();

} // namespace benchmarks
} // namespace clgauge
