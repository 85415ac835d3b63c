#pragma once

#include "model/run.h"

#include <QProcess>
#include <QStringList>
#include <QTemporaryDir>

#include <memory>

namespace clgauge::test {

/// How one of our programs ended.
struct Outcome {
    int status = -1;  ///< Its exit status; -1 where it crashed or had to be killed.
    QString output;   ///< Standard output.
    QString messages; ///< Standard error.

    /// The run that --json printed. Throws, with the program's messages, where the output is not one.
    Run document() const;
};

/// One installed copy of tests/fake_driver.
struct FakeDriver {
    QString library;

    /// How often the driver journalled "loaded", "fault", "fault clFinish", "call clFinish" and so on.
    /// Throws where its script has a mistake.
    qsizetype count(const QString& entry) const;
    /// The process of each such entry.
    QList<qint64> processes(const QString& entry) const;
    /// Each entry without its process, such as "call clFinish".
    QStringList entries() const;
};

enum class RealDriver { Pocl, Rusticl, Clover, Oclgrind, IntelGpu };

/// PoCL always is. conda-forge lacks the others, which scripts/test takes from Debian.
bool isInstalled(RealDriver driver);

#define NEEDS_DRIVER(driver)                                                                                 \
    if (!clgauge::test::isInstalled(driver))                                                                 \
    QSKIP("The driver is not installed.")

/// Not where conda-forge's compiler has bound the programs to its own, whatever LD_LIBRARY_PATH says.
bool loaderIsReplaceable();

/// A machine for our programs to run on: no driver but those added, and an empty home, temporary folder and
/// working folder. Only the drivers' kernel caches are shared between tests, for speed. Its folder "system"
/// stands for the root of the file system, so its runs see no other load, and take turns only with each
/// other.
class Sandbox {
public:
    Sandbox();

    /// Drivers are listed in the order in which they are added. Rusticl and Clover come with a device. So
    /// does Intel's GPU driver, which lists and builds for an Arc without hardware, but runs no kernel.
    void addDriver(RealDriver driver);
    /// tests/fake_driver/README.md describes the script. Linux only.
    FakeDriver addFakeDriver(const QString& script = {});
    /// Returns the path of the new .icd file.
    QString addIcdFile(const QByteArray& contents);

    void setVariable(const QString& name, const QString& value);
    const QProcessEnvironment& environment() const { return environment_; }
    /// Gives this process the sandbox's variables, for a test that holds a Supervisor or the window itself.
    void enter() const;

    /// A path inside the working folder. "home" and "tmp" there are the home and the temporary folder.
    QString path(const QString& name) const;
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& contents) const;
    QByteArray read(const QString& name) const;

    /// `program` is the name of one of ours, or a path.
    std::unique_ptr<QProcess> start(const QStringList& arguments, const QString& program = "clgauge") const;
    Outcome run(const QStringList& arguments, const QString& program = "clgauge") const;

private:
    QTemporaryDir folder_;
    QProcessEnvironment environment_;
    int drivers_ = 0;
};

/// Waits for the process to end by itself, and kills it after five minutes.
Outcome finish(QProcess& process);

/// The path of one of our programs.
QString programPath(const QString& name);

} // namespace clgauge::test
