#include "support/sandbox.h"

#include "model/json/run_json.h"
#include "text/input_error.h"

#include <QDir>
#include <QFile>
#include <QLibraryInfo>

#include <stdexcept>

namespace clgauge::test {
namespace {

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList journalOf(const FakeDriver& driver) {
    const QString journal = QString::fromUtf8(contentsOf(driver.library + ".journal"));
    if (const qsizetype mistake = journal.indexOf(" mistake "); mistake >= 0)
        throw std::runtime_error("The fake driver's script has a" + journal.mid(mistake, 200).toStdString());
    return journal.split('\n', Qt::SkipEmptyParts);
}

const QByteArray oclgrindLibrary = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
const QByteArray intelLibrary = "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so";

} // namespace

bool isInstalled(RealDriver driver) {
    switch (driver) {
    case RealDriver::Pocl:
        break;
    case RealDriver::Rusticl:
        return QFile::exists("/etc/OpenCL/vendors/rusticl.icd");
    case RealDriver::Clover:
        return QFile::exists("/etc/OpenCL/vendors/mesa.icd");
    case RealDriver::Oclgrind:
        return QFile::exists(oclgrindLibrary);
    case RealDriver::IntelGpu:
        return QFile::exists(intelLibrary);
    }
    return true;
}

bool loaderIsReplaceable() {
    return !QFile::exists(QLibraryInfo::path(QLibraryInfo::PrefixPath) + "/conda-meta");
}

Run Outcome::document() const {
    try {
        return runFromJson(output.toStdString());
    } catch (const InputError& error) {
        throw std::runtime_error(QString("%1\nStatus %2, messages:\n%3")
                                     .arg(error.what())
                                     .arg(status)
                                     .arg(messages)
                                     .toStdString());
    }
}

qsizetype FakeDriver::count(const QString& entry) const {
    return processes(entry).size();
}

QList<qint64> FakeDriver::processes(const QString& entry) const {
    QList<qint64> found;
    for (const QString& line : journalOf(*this)) {
        if ((line.section(' ', 1) + ' ').startsWith(entry + ' '))
            found.append(line.section(' ', 0, 0).toLongLong());
    }
    return found;
}

QStringList FakeDriver::entries() const {
    QStringList found;
    for (const QString& line : journalOf(*this))
        found.append(line.section(' ', 1));
    return found;
}

Sandbox::Sandbox() : environment_(QProcessEnvironment::systemEnvironment()) {
    for (const char* name : {"home", "tmp", "vendors", "drivers", "system", "system/tmp"})
        QDir(folder_.path()).mkdir(name);
    // Empty rather than absent, so that enter() also undoes what an earlier sandbox set.
    for (const char* name : {"OCL_ICD_FILENAMES", "RUSTICL_ENABLE"})
        setVariable(name, "");
    setVariable("LP_CL", "0");
    setVariable("POCL_DEVICES", "pthread");
    setVariable("OCL_ICD_VENDORS", path("vendors"));
    setVariable("HOME", path("home"));
    setVariable("XDG_CONFIG_HOME", path("home/.config"));
    setVariable("XDG_DATA_HOME", path("home/.local/share"));
    setVariable("XDG_STATE_HOME", path("home/.local/state"));
    setVariable("XDG_CACHE_HOME", path("home/.cache"));
    setVariable("CLGAUGE_HISTORY", "");
    setVariable("CLGAUGE_MEASURE_PEAKS", "0");
    setVariable("TMPDIR", path("tmp"));
    setVariable("CLGAUGE_SYSTEM_ROOT", folder_.filePath("system"));
    setVariable("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + folder_.filePath("system/no-bus"));
    setVariable("POCL_CACHE_DIR", CLGAUGE_TESTS_DIR "/kernel-cache/pocl");
    setVariable("MESA_SHADER_CACHE_DIR", CLGAUGE_TESTS_DIR "/kernel-cache");
}

void Sandbox::addDriver(RealDriver driver) {
    switch (driver) {
    case RealDriver::Pocl:
        addIcdFile("libpocl.so.2\n");
        break;
    case RealDriver::Rusticl:
        addIcdFile("libRusticlOpenCL.so.1\n");
        setVariable("RUSTICL_ENABLE", "llvmpipe");
        break;
    case RealDriver::Clover:
        addIcdFile("libMesaOpenCL.so.1\n");
        setVariable("LP_CL", "1");
        break;
    case RealDriver::Oclgrind:
        addIcdFile(oclgrindLibrary + '\n');
        break;
    case RealDriver::IntelGpu:
        addIcdFile(intelLibrary + '\n');
        setVariable("NEOReadDebugKeys", "1");
        // 1 writes the commands to a file in the working folder. Never 2, which connects to a simulator.
        setVariable("SetCommandStreamReceiver", "1");
        setVariable("ProductFamilyOverride", "dg2");
        break;
    }
}

FakeDriver Sandbox::addFakeDriver(const QString& script) {
    // A copy, because a process loads one file only once, whatever its names.
    const QString name = QString("drivers/libfake%1.so").arg(drivers_);
    if (!QFile::copy(CLGAUGE_TESTS_DIR "/fake_driver/libfake-driver.so", path(name)))
        throw std::runtime_error("The fake driver is not built.");
    write(name + ".script", script.toUtf8());
    addIcdFile(path(name).toUtf8() + '\n');
    return {path(name)};
}

QString Sandbox::addIcdFile(const QByteArray& contents) {
    return write(QString("vendors/%1.icd").arg(drivers_++, 2, 10, QChar('0')), contents);
}

void Sandbox::setVariable(const QString& name, const QString& value) {
    environment_.insert(name, value);
}

void Sandbox::enter() const {
    for (const QString& name : environment_.keys()) {
        // The next sandbox is made in the temporary folder, and this one may be gone by then.
        if (name != "TMPDIR")
            qputenv(name.toLocal8Bit(), environment_.value(name).toLocal8Bit());
    }
}

QString Sandbox::path(const QString& name) const {
    return folder_.filePath(name);
}

QString Sandbox::write(const QString& name, const QByteArray& contents) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        throw std::runtime_error("Cannot write " + file.fileName().toStdString());
    return file.fileName();
}

QByteArray Sandbox::read(const QString& name) const {
    return contentsOf(path(name));
}

std::unique_ptr<QProcess> Sandbox::start(const QStringList& arguments, const QString& program) const {
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment_);
    process->setWorkingDirectory(folder_.path());
    process->start(programPath(program), arguments);
    if (!process->waitForStarted())
        throw std::runtime_error((programPath(program) + ": " + process->errorString()).toStdString());
    return process;
}

Outcome Sandbox::run(const QStringList& arguments, const QString& program) const {
    return finish(*start(arguments, program));
}

Outcome finish(QProcess& process) {
    constexpr int patience = 300'000;
    if (process.state() != QProcess::NotRunning && !process.waitForFinished(patience)) {
        process.kill();
        process.waitForFinished();
    }
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

QString programPath(const QString& name) {
    return QDir(CLGAUGE_BIN_DIR).absoluteFilePath(name);
}

} // namespace clgauge::test
