#include "system/machine/wakefulness.h"

#include "system/processes/worker_error.h"
#include "system/processes/worker_process.h"

#include <uv.h>

#include <string>

namespace clgauge {

#ifdef _WIN32

Wakefulness::Wakefulness() {
    std::wstring reason = L"clgauge is measuring a device";
    REASON_CONTEXT context{};
    context.Version = POWER_REQUEST_CONTEXT_VERSION;
    context.Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING;
    context.Reason.SimpleReasonString = reason.data();
    if (const HANDLE request = PowerCreateRequest(&context); request != INVALID_HANDLE_VALUE) {
        request_.reset(request, CloseHandle);
        PowerSetRequest(request, PowerRequestSystemRequired);
    }
}

#else

// Both programs hold the machine awake while their command runs, and cat ends when our end of its input
// closes.
Wakefulness::Wakefulness() {
#ifdef __APPLE__
    const ProcessCommand command{.words = {"/usr/bin/caffeinate", "-i", "/bin/cat"}};
#else
    const ProcessCommand command{
        .words = {"systemd-inhibit", "--what=sleep", "--who=clgauge", "--why=Measuring a device", "cat"}};
#endif
    try {
        request_ = std::make_shared<WorkerProcess>(command);
    } catch (const WorkerError&) {
        // A container or a server without systemd has nothing to ask.
    }
}

#endif

} // namespace clgauge
