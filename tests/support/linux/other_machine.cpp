#include "support/linux/other_machine.h"

#include "model/names.h"

#include <QDir>
#include <QFile>

#include <algorithm>

namespace clgauge::test {

QString writeScript(const Sandbox& sandbox, const QString& name, const QString& body) {
    QDir().mkpath(QFileInfo(sandbox.path(name)).path());
    QString path = sandbox.write(name, ("#!/bin/sh\n" + body + "\n").toUtf8());
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

QString linesToEnter(const Sandbox& machine) {
    const QDir tools(machine.path("tools"));
    // Not the system's folders themselves, where a clgauge may be installed.
    if (!tools.exists() && tools.mkpath(".")) {
        for (const QString tool : {"sh", "env", "mkdir", "cat", "sed", "sleep", "ld", "tee", "uname",
                                   "mktemp", "head", "wc", "chmod", "mv", "rm"})
            QFile::link(QFile::exists("/usr/bin/" + tool) ? "/usr/bin/" + tool : "/bin/" + tool,
                        tools.filePath(tool));
    }
    QString lines = QString("echo $$ >>'%1'\nexport PATH='%2:%3'\n")
                        .arg(machine.path("logins"), machine.path("bin"), tools.path());
    for (const char* name :
         {"HOME", "TMPDIR", "XDG_CACHE_HOME", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "CLGAUGE_SYSTEM_ROOT",
          "DBUS_SYSTEM_BUS_ADDRESS", "POCL_DEVICES", "POCL_CACHE_DIR", "ASAN_OPTIONS", "LSAN_OPTIONS"})
        lines += QString("export %1='%2'\n").arg(name, machine.environment().value(name));
    return lines + "cd || exit\n";
}

void installWorker(const Sandbox& machine) {
    QDir().mkpath(machine.path("bin"));
    QFile::link(programPath("clgauge-worker"), machine.path("bin/clgauge-worker"));
}

QList<qint64> processesIn(const Sandbox& machine, const QString& file) {
    QList<qint64> processes;
    for (const QString& line : QString(machine.read(file)).split('\n', Qt::SkipEmptyParts))
        processes.append(line.toLongLong());
    return processes;
}

QList<qint64> loginsTo(const Sandbox& machine) {
    return processesIn(machine, "logins");
}

bool anythingLeft(const Sandbox& machine, const FakeDriver& driver) {
    const QList<qint64> processes = loginsTo(machine) + driver.processes("loaded");
    return std::any_of(processes.begin(), processes.end(), isAlive);
}

QStringList statusesOn(const Run& run, const std::string& host) {
    QStringList statuses;
    for (const Result& result : run.results) {
        if (result.headline && findDevice(run, result.device)->host == host)
            statuses.append(QString::fromStdString(std::string(nameOf(result.status))));
    }
    return statuses;
}

} // namespace clgauge::test
