#pragma once

#include <QProcess>

namespace clgauge::test {

/// QProcess::start(), in a way that ThreadSanitizer survives.
inline void startProgram(QProcess& process, const QString& program, const QStringList& arguments = {}) {
#ifdef Q_OS_UNIX
    // With a modifier Qt forks. Otherwise it calls clone() with shared memory, which corrupts the sanitizer.
    process.setChildProcessModifier([] {});
#endif
    process.start(program, arguments);
}

} // namespace clgauge::test
