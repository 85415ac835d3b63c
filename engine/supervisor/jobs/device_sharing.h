#pragma once

#include "supervisor/workers/device_worker.h"

#include <memory>
#include <string>
#include <vector>

// A run's dealings with others who want its device.
namespace clgauge {

/// Waits until no other clgauge on that machine measures the device. The run has it until the returned worker
/// goes. Whatever goes wrong here is left for the cases to meet.
std::unique_ptr<WorkerLink> takeTurn(const Launcher& launcher, const protocol::Target& target,
                                     const WorkerLink::Handler& handler);

/// For Progress::waiting.
std::string waitingForDevice(const Run& run, const Device& device, protocol::Wait wait);

/// device-busy and device-restricted, where the device's results have those marks.
std::vector<Finding> hindranceFindings(const Run& run, const Device& device);

} // namespace clgauge
