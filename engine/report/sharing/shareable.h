#pragma once

#include "model/run.h"
#include "report/sharing/shareable_words.h"

namespace clgauge {

/// What a user can ask to have in an export beyond what is harmless.
struct Disclosure {
    bool source = false;      ///< A kernel's source, and the compiler's remarks on it.
    bool hardwareIds = false; ///< UUIDs and LUIDs.
};

/// The run as it may be passed on. It is built anew from the fields that are known to be harmless, so a field
/// that the model gains stays out of every export until it is named here. Doing this twice changes nothing
/// more.
Run shareable(const Run& run, Disclosure disclosure = {});

/// Knows the names that the run's sentences may hold.
ShareableWords wordsOf(const Run& run, Disclosure disclosure = {});

/// Of the reason that a result gives for this status.
Quoting quotingIn(Status status);

KernelLimits shareable(const KernelLimits& limits);

/// Whether Disclosure::source makes a difference.
bool holdsSource(const Run& run);

} // namespace clgauge
