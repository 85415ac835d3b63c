#pragma once

#include <CL/cl_icd.h>

// A capture waits where the program did not, and must not hang it by that.
namespace clgauge::layer::capture {

/// Follows user events, and knows which threads are within an event's callback.
void followWaits(cl_icd_dispatch& table);

/// Returns once a launch with this wait list could start on the queue. Throws Obstacle where that may never
/// be.
void awaitEarlierWork(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList);

} // namespace clgauge::layer::capture
