#include "cli/commands/run.h"

#include "cli/session/measuring.h"

namespace clgauge::cli {

ExitStatus runCommand(const Arguments& arguments) {
    Plan plan = planFrom(arguments);
    OutputFiles files(arguments);
    Session session(arguments);
    Run run = session.discover();
    plan.devices = session.select(run, arguments.devices);
    if (plan.devices.empty())
        return endWithoutMeasuring(run, arguments, session.statusOf(run));
    return measureAndShow(session, run, std::move(plan), files, arguments);
}

} // namespace clgauge::cli
