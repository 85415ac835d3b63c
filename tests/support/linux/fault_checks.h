#pragma once

#include "support/sandbox.h"

/// Ways to look into a run. Those that look for something throw, describing the run, where it is not there.
namespace clgauge::test {

/// A --deadline for tests that wait for a hang: short, yet ample for a sound step on a loaded machine.
inline const QString patience = "6";

/// The one run in the sandbox's history. Unlike an export, it has logs, details and folders.
Run keptRun(const Sandbox& sandbox);

/// The findings and the headline results, for the message of a failed check.
std::string describe(const Run& run);

const Result& headlineOf(const Run& run, std::string_view benchmark, QueueMode queue = {},
                         std::size_t device = 0);
/// The name of that headline's status.
QString statusOf(const Run& run, std::string_view benchmark, QueueMode queue = {}, std::size_t device = 0);

/// The first of its kind.
const Finding& findingOf(const Run& run, std::string_view kind);
bool hasFinding(const Run& run, std::string_view kind);

/// A zombie has ended; it only waits for a parent that a container may not have.
bool isAlive(qint64 process);

QStringList deviceNames(const Run& run);

/// Empty where the text holds every one of the parts.
std::string missingFrom(const std::string& text, const QStringList& parts);

} // namespace clgauge::test

#define VERIFY_MENTIONS(text, ...)                                                                           \
    do {                                                                                                     \
        const std::string missing = ::clgauge::test::missingFrom(text, QStringList{__VA_ARGS__});            \
        QVERIFY2(missing.empty(), missing.c_str());                                                          \
    } while (false)

/// Shows the run where the condition is false.
#define VERIFY_IN(run, condition) QVERIFY2(condition, ::clgauge::test::describe(run).c_str())
