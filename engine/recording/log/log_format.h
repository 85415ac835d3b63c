#pragma once

// What the layer and the programs agree on. They come from one build, and a log lasts only as long as its
// run.
namespace clgauge::logged {

inline constexpr const char* folderVariable = "CLGAUGE_RECORDING";

} // namespace clgauge::logged
