#pragma once

#include "support/linux/fault_checks.h"

namespace clgauge::test {

inline constexpr int longWait = 120'000;

/// Writes a shell script that can be run, and returns its path.
QString writeScript(const Sandbox& sandbox, const QString& name, const QString& body);

/// Shell lines that give a process the sandbox's drivers and home, and nothing on its PATH but the system's
/// tools and the sandbox's folder "bin".
QString linesToEnter(const Sandbox& machine);

/// Puts the real worker into the sandbox's "bin".
void installWorker(const Sandbox& machine);

/// The process ids in a file of the sandbox.
QList<qint64> processesIn(const Sandbox& machine, const QString& file);

/// The relays that have been started in the sandbox, or the shells that were about to start one.
QList<qint64> loginsTo(const Sandbox& machine);

/// Whether a login or a worker that loaded this driver is still there.
bool anythingLeft(const Sandbox& machine, const FakeDriver& driver);

/// The status of each headline of the host's devices, in order.
QStringList statusesOn(const Run& run, const std::string& host);

} // namespace clgauge::test
