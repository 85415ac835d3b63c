#pragma once

#include "worker/measure/bench/bench.h"

namespace clgauge {

/// The properties of imageFormatProperties() that apply. Empty for a device without images.
Properties readImageFormats(const Bench& bench);

} // namespace clgauge
