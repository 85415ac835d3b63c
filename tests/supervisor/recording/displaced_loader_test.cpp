#include "recorded_logs.h"

#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#include <dlfcn.h>

namespace displaced_loader_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

void* systemLoader() {
    return dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_LOCAL);
}

QByteArray bytesOfSystemLoader() {
    Dl_info library{};
    dladdr(dlsym(systemLoader(), "clGetPlatformIDs"), &library);
    QFile file(library.dli_fname);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Like a machine with NVIDIA's toolkit, whose loader has no layers, and finds drivers that no other would.
struct ToolkitMachine : Sandbox {
    ToolkitMachine() {
        addDriver(RealDriver::Pocl);
        write("toolkit/libOpenCL.so.1", bytesOfSystemLoader()
                                            .replace("OPENCL_LAYERS", "IT_IS_IGNORED")
                                            .replace("OCL_ICD_VENDORS", "TOOLKIT_VENDORS"));
        setVariable("LD_LIBRARY_PATH", path("toolkit"));
        setVariable("TOOLKIT_VENDORS", environment().value("OCL_ICD_VENDORS"));
        setVariable("OCL_ICD_VENDORS", path("toolkit"));
    }
};

} // namespace

class DisplacedLoaderTest : public QObject {
    Q_OBJECT

    ToolkitMachine machine_;

private slots:
    void initTestCase() {
        if (!loaderIsReplaceable())
            QSKIP("The programs have a loader of their own.");
    }

    void recordsAProgramThatOpensTheLoader() {
        const Outcome alone = machine_.run({"every"}, CLGAUGE_SUBJECT);
        QCOMPARE(alone.status, 0);
        const RecordedLogs logs = recordIn(machine_, {CLGAUGE_SUBJECT, "every"});
        QCOMPARE(logs.output(), alone.output);

        Sandbox layered;
        layered.addDriver(RealDriver::Pocl);
        QVERIFY(!logs.commands.empty());
        QCOMPARE(logs.commands.size(), recordIn(layered, {CLGAUGE_SUBJECT, "every"}).commands.size());
    }

    void showsALinkedProgramTheDriversOfItsOwnLoader() {
        const QString clinfo = QStandardPaths::findExecutable("clinfo");
        const Outcome alone = machine_.run({"--list"}, clinfo);
        QVERIFY(alone.output.contains("Portable Computing Language"));
        const RecordedLogs logs = recordIn(machine_, {"env", "LD_BIND_NOW=1", clinfo, "--list"});
        QCOMPARE(logs.output(), alone.output);
        QVERIFY(!logs.hostCalls.empty());
    }

    void recordsWithinARecording() {
        const RecordedLogs outer =
            recordIn(machine_, {programPath("clgauge"), "record", "--", CLGAUGE_SUBJECT, "launches", "4"});
        QVERIFY2(outer.output().contains("5 launches of add"), qPrintable(outer.output()));
    }

    void exportsAllThatTheLoaderDoes() {
        void* layer = dlopen(CLGAUGE_LAYER, RTLD_NOW | RTLD_LOCAL);
        QVERIFY(layer);
        int exported = 0;
        const QString text = QString::fromLatin1(bytesOfSystemLoader());
        for (const QRegularExpressionMatch& word : QRegularExpression("cl[A-Z]\\w+").globalMatch(text)) {
            const QByteArray name = word.captured().toLatin1();
            for (const char* number : {"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0", "3.1"}) {
                const QByteArray version = QByteArray("OPENCL_") + number;
                if (!dlvsym(systemLoader(), name, version))
                    continue;
                ++exported;
                QVERIFY2(dlvsym(layer, name, version), name + '@' + version);
            }
        }
        QVERIFY(exported > 120);
    }
};

QTEST_GUILESS_MAIN(DisplacedLoaderTest)

} // namespace displaced_loader_test

#include "displaced_loader_test.moc"
