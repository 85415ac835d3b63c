#include "support/linux/fault_checks.h"

#include <QDir>
#include <QTest>

namespace kernel_inputs_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

struct InputsSandbox : Sandbox {
    explicit InputsSandbox(const QByteArray& source) {
        addDriver(RealDriver::Pocl);
        write("k.cl", source);
    }

    Outcome kernel(const QString& options, const QStringList& more = {}) const {
        return run(("kernel k.cl " + options).split(' ') + more);
    }
};

} // namespace

/// What a user's kernel is given, through the command line and real compilers.
class KernelInputsTest : public QObject {
    Q_OBJECT

private slots:
    void asksForUnknownIntegersWithTheCommandToComplete() {
        const InputsSandbox machine("kernel void k(global int* y, int nelem, int step, int length) {\n"
                                    "    int i = get_group_id(0) * get_local_size(0) + get_local_id(0);\n"
                                    "    if (i < nelem) y[i] = -step * length;\n}");
        const Outcome asked = machine.kernel("--global 8 --local-size 4");
        QCOMPARE(asked.status, 2);
        QCOMPARE(asked.output, "");
        VERIFY_MENTIONS(asked.messages.toStdString(), "needs values for step and length",
                        "  clgauge kernel k.cl --global 8 --local-size 4 --arg step=... --arg length=...\n");

        const Run run =
            machine.kernel("--global 8 --local-size 4 --arg step=2 --arg length=3 --json").document();
        QCOMPARE(statusOf(run, "user.k"), "ok");
        QCOMPARE(run.plan->kernel->guessed, std::vector<std::string>{"nelem = 8"});
    }

    void leavesIncludesToTheCompiler_data() {
        QTest::addColumn<QStringList>("where");
        QTest::newRow("another machine") << QStringList{"--inspect", "--launcher", "env -C /",
                                                        "--remote-worker", programPath("clgauge-worker")};
        QTest::newRow("Oclgrind") << QStringList{"--oclgrind"};
    }
    void leavesIncludesToTheCompiler() {
        QFETCH(QStringList, where);
        if (where.contains("--oclgrind")) {
            NEEDS_DRIVER(RealDriver::Oclgrind);
        }
        const InputsSandbox machine(
            "#include \"home/0.h\"\n#include \"home/twice.h\"\n"
            "#define TEXT(x) #x\n#define OF(x) TEXT(x.h)\n#include OF(PART)\n"
            "#if __LINE__ != 6 || !__has_include(\"home/0.h\")\n#error misplaced\n#endif\n"
            "#if 0\n#include \"absent.h\"\n#endif\n"
            "kernel void k(global int* y) { *y = first + second + nine + part + up; }");
        for (int number = 0; number < 10; ++number) {
            QByteArray text = QString("#ifndef H%1\n#define H%1\n").arg(number).toUtf8();
            for (int other = 0; other < 10; ++other)
                text += QString("#include \"%1.h\"\n").arg(other).toUtf8();
            machine.write(QString("home/%1.h").arg(number),
                          text + (number == 9 ? "constant int nine = 9;" : "") + QByteArray(3000, ' ') +
                              "\n#endif");
        }
        machine.write("home/twice.h",
                      "#ifndef AGAIN\n#define AGAIN\nconstant int first = 1;\n#include \"twice.h\"\n"
                      "#else\nconstant int second = 2;\n#endif\n");
        QVERIFY(QDir(machine.path("")).mkpath("my parts/deep"));
        machine.write("my parts/deep/piece.h", "#pragma once\n#include \"piece.h\"\nconstant int part = 3;\n"
                                               "#define UP \"../up.h\"\n#include UP\n");
        machine.write("my parts/up.h", "constant int up = 4;");

        const Outcome outcome = machine.kernel("--global 1 -D PART=piece", where << "-I"
                                                                                 << "my parts/deep");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.output + outcome.messages));
        QCOMPARE(QDir(machine.path("tmp")).entryList({"clgauge-*"}), QStringList());
    }

    void saysWhichHeaderOfAMacroIsMissing() {
        const Outcome outcome =
            InputsSandbox("#define NAME \"absent.h\"\n#include NAME\n").kernel("--global 1");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.messages.toStdString(), "k.cl:2:10: error: 'absent.h' file not found");
    }

    void passesNumbersInTextAndKeepsDigestsOfAllInputs() {
        // It writes out of bounds unless it gets the numbers.
        const QByteArray source =
            "#define NAME \"a.h\"\n#include NAME\n"
            "kernel void k(global const float* x, global int* y) { y[x[1] != SECOND] = -1; }\n";
        const InputsSandbox machine(source);
        const auto digestsWith = [&](const QByteArray& header, const QByteArray& data) {
            machine.write("a.h", header);
            machine.write("x.txt", data);
            const Run run = machine.kernel("--global 1 --local-size 1 --arg x=@x.txt --json").document();
            return statusOf(run, "user.k") == "ok" ? run.plan->kernel->digests
                                                   : std::map<std::string, std::string>();
        };
        const auto first = digestsWith("#define SECOND 2.5f\n", "1\n2.5\n");
        const auto other = digestsWith("#define SECOND 3\n", "1\n3\n");
        QCOMPARE(first.size(), 3U);
        QCOMPARE(other.at("source"), first.at("source"));
        QVERIFY(other.at("header a.h") != first.at("header a.h") && other.at("data x") != first.at("data x"));
        machine.write("k.cl", "\xEF\xBB\xBF" + QByteArray(source).replace("\n", "\r\n"));
        QCOMPARE(digestsWith("#define SECOND 2.5f\r\n", "\xEF\xBB\xBF"
                                                        "1\r\n2.5"),
                 first);
    }

    void refusesValuesAndFilesOfTheWrongSize() {
        const InputsSandbox machine("typedef struct { int a, b, c; } Three;\n"
                                    "kernel void k(Three t, global int* y) { y[get_global_id(0)] += t.c; }");
        const Outcome value = machine.kernel("--global 4 --arg t=int4:1");
        QCOMPARE(value.status, 2);
        VERIFY_MENTIONS(value.messages.toStdString(), "Three has 12 bytes, but int4 has 16");

        machine.write("y.raw", QByteArray(12, 0));
        const Outcome file = machine.kernel("--global 4 --arg t=int[3]:1,2,3 --arg y=@y.raw");
        QCOMPARE(file.status, 2);
        VERIFY_MENTIONS(file.messages.simplified().toStdString(), "has 12 bytes",
                        "int[4], which is 16 bytes");
        QCOMPARE(file.output, "");
        QCOMPARE(machine.kernel("--global 4 --inspect --arg y=@y.raw").status, 2);
        QCOMPARE(machine.kernel("--global 3 --local-size 1 --arg t=int[3]:1,2,3 --arg y=@y.raw").status, 0);
    }
};

QTEST_GUILESS_MAIN(KernelInputsTest)

} // namespace kernel_inputs_test

#include "kernel_inputs_test.moc"
