#pragma once

#include "cli/session/arguments.h"

// One source file each. They throw InputError for bad usage, and WorkerError.
namespace clgauge::cli {

ExitStatus devicesCommand(const Arguments& arguments);
ExitStatus infoCommand(const Arguments& arguments);
ExitStatus doctorCommand(const Arguments& arguments);
ExitStatus listCommand(const Arguments& arguments);
ExitStatus runCommand(const Arguments& arguments);
ExitStatus kernelCommand(const Arguments& arguments);
ExitStatus compareCommand(const Arguments& arguments);
ExitStatus reportCommand(const Arguments& arguments);
ExitStatus historyCommand(const Arguments& arguments);
ExitStatus explainCommand(const Arguments& arguments);

} // namespace clgauge::cli
