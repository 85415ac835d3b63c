#include "model/json/run_json.h"
#include "support/linux/fault_checks.h"

#include <QDir>
#include <QTest>

#include <algorithm>

namespace private_exports_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QStringList everyFormat{"a.json", "a.html", "a.md", "a.csv", "a.trace.json"};

/// What --json prints and what -o writes, in all these formats.
QString exportsOf(const Sandbox& sandbox, QStringList arguments, const QStringList& files = everyFormat) {
    for (const QString& file : files)
        arguments << "-o" << file;
    QString all = sandbox.run(arguments << "--json").output;
    for (const QString& file : files)
        all += QString::fromUtf8(sandbox.read(file));
    return all;
}

QString around(const QString& text, const QString& word) {
    const qsizetype at = text.indexOf(word);
    return at < 0 ? QString() : text.mid(std::max<qsizetype>(at - 80, 0), 160);
}

} // namespace

class PrivateExportsTest : public QObject {
    Q_OBJECT

private slots:
    void aKernelLeavesNeitherSourceNorOutputNorFolders() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QVERIFY(QDir().mkpath(sandbox.path("canary dir")));
        sandbox.write("canary dir/factor.h", "#warning sourcemark\n#define FACTOR 2\n");
        sandbox.write("canary dir/k.cl", "#include \"factor.h\"\n"
                                         "kernel void twice(global float* out) { // sourcemark\n"
                                         "    if (get_global_id(0) == 0) printf(\"printed%d\\n\", 6 * 7);\n"
                                         "    out[get_global_id(0)] = FACTOR * SCALE;\n}\n");
        const QStringList command{"kernel",       sandbox.path("canary dir/k.cl"),
                                  "--global",     "64",
                                  "--local-size", "8",
                                  "-D",           "AT=" + sandbox.path("canary"),
                                  "-D",           "SCALE=(int)sizeof(float4)"};
        QString all = exportsOf(sandbox, command);
        const Run run = runFromJson(sandbox.read("a.json").toStdString());
        VERIFY_IN(run, headlineOf(run, "user.twice").value && hasFinding(run, "kernel-prints"));
        const Run kept = keptRun(sandbox);
        VERIFY_MENTIONS(kept.plan->kernel->setup.source, "sourcemark");
        VERIFY_MENTIONS(findingOf(kept, "kernel-prints").details, "printed42");
        all += exportsOf(sandbox, {"compare", "a.json", "a.json"}, {"c.json", "c.html", "c.md", "c.csv"});
        for (const QString& secret : {QString("canary"), QString("sourcemark"), QString("sizeof"),
                                      QString("printed42"), sandbox.path("")})
            QCOMPARE(around(all, secret), "");
        for (const char* file : {"a.html", "a.md", "c.html", "c.md"})
            QVERIFY2(sandbox.read(file).contains("source is not included"), file);

        all = exportsOf(sandbox, command + QStringList{"--include-source"});
        QVERIFY(!all.contains("source is not included"));
        for (const QString& secret : {QString("canary"), QString("printed42"), sandbox.path("")})
            QCOMPARE(around(all, secret), "");
        for (const char* file : {"a.json", "a.html", "a.md"})
            QVERIFY2(sandbox.read(file).contains("// sourcemark"), file);
        QVERIFY(!exportsOf(sandbox, {"compare", "a.json", "a.json"}, {"c.html"}).contains("sourcemark"));
        sandbox.run({"report", "a.json", "-o", "without.json"});
        sandbox.run({"report", "a.json", "-o", "with.json", "--include-source"});
        QVERIFY(!sandbox.read("without.json").contains("sourcemark"));
        QVERIFY(sandbox.read("with.json").contains("// sourcemark"));
    }

    void aCompilersErrorIsShownButNotExported_data() {
        QTest::addColumn<QString>("mode");
        QTest::newRow("on a device") << "--inspect";
        QTest::newRow("under Oclgrind") << "--oclgrind";
    }

    void aCompilersErrorIsShownButNotExported() {
        QFETCH(QString, mode);
        if (mode == "--oclgrind") {
            NEEDS_DRIVER(RealDriver::Oclgrind);
        }
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.write("k.cl", "kernel void k(global int* out) { out[0] = sourcemark; }\n");
        const QStringList command{"kernel", "k.cl", "--global", "64", mode};
        const Outcome shown = sandbox.run(command);
        QVERIFY((shown.output + shown.messages).contains("sourcemark"));
        const Outcome exported = sandbox.run(command + QStringList{"--json"});
        QVERIFY(exported.output.contains("The source did not build."));
        QCOMPARE(around(exported.output, "sourcemark"), "");
        QVERIFY(
            sandbox.run(command + QStringList{"--json", "--include-source"}).output.contains("sourcemark"));
    }

    void onlyInfoGivesAUuidAndNothingAFolder() {
        Sandbox sandbox;
        sandbox.addFakeDriver("CL_DEVICE_EXTENSIONS cl_khr_device_uuid\n"
                              "CL_DEVICE_UUID_KHR 171 205 239 1 0 0 0 0 0 0 0 0 0 0 0 1\n"
                              "on clCreateContext: print canary\n"
                              "on clBuildProgram: complain canary; fail -5");
        sandbox.addIcdFile("/opt/canary/libgone.so\n");
        const QString all = exportsOf(sandbox, {"run", "--benchmark", "compute.fp32"}) +
                            exportsOf(sandbox, {"devices"}, {}) + sandbox.run({"doctor"}).output;
        QVERIFY(all.contains("libgone.so: The library cannot be loaded: No such file or directory"));
        for (const QString& secret : {QString("canary"), QString("abcdef01"), sandbox.path("")})
            QCOMPARE(around(all, secret), "");

        const QString verbose = sandbox.run({"doctor", "--verbose"}).output;
        QVERIFY2(verbose.contains("Output of ") && verbose.contains("| canary"), qPrintable(verbose));
        QVERIFY(verbose.contains("/opt/canary/libgone.so") && !verbose.contains("made to be passed on"));

        QVERIFY(sandbox.run({"info", "--filter", "uuid"}).output.contains("abcdef01"));
        const QString sheet = exportsOf(sandbox, {"info"}, {});
        QVERIFY(sheet.contains("abcdef01"));
        QCOMPARE(around(sheet, "canary"), "");
    }

    void aLoginsWordsStayBehind_data() {
        QTest::addColumn<QString>("then");
        QTest::newRow("it works") << "exec \"$@\"";
        QTest::newRow("it ends") << "exit 1";
        QTest::newRow("ssh fails") << "echo 'ssh: connect to canary: by 10.1.2.3' >&2; exit 255";
    }

    void aLoginsWordsStayBehind() {
        QFETCH(QString, then);
        Sandbox sandbox;
        sandbox.addFakeDriver();
        sandbox.write("login.sh",
                      ("echo Ask canary@example.org; echo Welcome to canary 10.1.2.3 >&2\n" + then).toUtf8());
        const QStringList command{"devices", "--launcher", "sh login.sh", "--remote-worker",
                                  programPath("clgauge-worker")};
        const Outcome shown = sandbox.run(command + QStringList{"--verbose"});
        QVERIFY2(shown.status == 0 || shown.messages.contains("canary"), qPrintable(shown.messages));
        const Outcome exported = sandbox.run(command + QStringList{"--json"});
        QCOMPARE(exported.document().hosts.size(), 1U);
        for (const QString& secret : {QString("canary"), QString("10.1.2.3"), programPath("clgauge-worker")})
            QCOMPARE(around(exported.output, secret), "");
    }
};

QTEST_GUILESS_MAIN(PrivateExportsTest)

} // namespace private_exports_test

#include "private_exports_test.moc"
