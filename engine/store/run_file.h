#pragma once

#include "model/json/document_kind.h"
#include "model/run.h"

#include <cstddef>
#include <filesystem>

namespace clgauge {

/// Throws InputError, naming the file and the cause.
Run readRun(const std::filesystem::path& path);

/// What is written must open again. So a run that would outgrow the limit, as the full suite on a thousand
/// devices does, gives up events and then the samples behind curves and sweeps: the last results' first, no
/// more than it must, and with a finding. Every figure, interval and headline sample stays.
void fitInRunFile(Run& run, std::size_t limit = largestRunFile);

} // namespace clgauge
