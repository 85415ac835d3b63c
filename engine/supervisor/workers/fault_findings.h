#pragma once

#include "model/run.h"
#include "supervisor/workers/worker_link.h"

#include <string>
#include <string_view>

namespace clgauge {

/// "crashed in clFinish (SIGSEGV)", for an outcome that faulted.
std::string whatHappened(const Outcome& outcome);

/// `during` says what the driver was doing ("listing its devices"), `consequence` what clgauge did then.
Finding faultFinding(const Outcome& outcome, std::string_view during, std::string_view consequence);

/// For a fault in something that the device never claimed, which is only a note.
Finding aboutUnclaimedFeature(Finding finding);

/// Puts the remedy for the likely cause before the finding's own advice.
void leadWith(const Finding& cause, Finding& finding);

/// Adds what the driver printed, if anything, to the details.
void addDriverOutput(Finding& finding, std::string_view printed);

/// Names the driver, with its version, in the finding's fields and in front of its message.
Finding aboutDriver(Finding finding, const std::string& library, std::string_view version);

/// Adds a finding about a device of the run, unless it has one like it. The advice for an error of the
/// driver's leads with a folder that was found unwritable for that device.
void addFinding(Run& run, const Device& device, Finding finding);

} // namespace clgauge
