#include "kernel/files/setup_files.h"
#include "model/json/recording_json.h"
#include "recording/capture/capture_request.h"
#include "rules/trust.h"
#include "support/sandbox.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <algorithm>

namespace capture_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

struct Machine : Sandbox {
    Machine() { addDriver(RealDriver::Pocl); }

    Outcome plainly(const QString& scene) const { return run({scene}, CLGAUGE_CAPTURED_PROGRAM); }

    Outcome capture(const QString& launch, const QString& scene) const {
        Outcome outcome = run({"record", "--capture", launch, "--save-setup", "hot.json", "--",
                               CLGAUGE_CAPTURED_PROGRAM, scene});
        outcome.messages = outcome.messages.simplified();
        return outcome;
    }

    KernelSetup setup() const { return kernelSetupFromJson(read("hot.json").toStdString()); }

    QString argument(const std::string& name) const {
        const KernelSetup saved = setup();
        const auto found = std::ranges::find(saved.arguments, name, &KernelArgument::name);
        return found == saved.arguments.end() ? "missing" : QString::fromStdString(found->value);
    }

    /// Empty where the set-up gives the recorded output at that local size.
    QString replayProblem(const QString& size, const QString& file = "hot.json") const {
        const Outcome outcome = run({"kernel", file, "--json", "--local-size", size});
        if (outcome.status != 0)
            return outcome.messages + outcome.output.right(2000);
        const Run replay = outcome.document();
        const auto right = [](const Result& result) { return isSound(result) && !result.verified.empty(); };
        return !replay.results.empty() && std::ranges::all_of(replay.results, right) ? "" : "not verified";
    }
};

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhichLaunchIsMeant() {
        QCOMPARE(parseCaptureRequest("blur"), (CaptureRequest{"blur", 1}));
        QCOMPARE(parseCaptureRequest("blur_2:31"), (CaptureRequest{"blur_2", 31}));
        for (const char* bad : {"", ":2", "blur:", "blur:0", "blur:-1", "blur:2:3", "../blur", "a b"})
            QVERIFY_THROWS_EXCEPTION(InputError, parseCaptureRequest(bad));
    }

    void doesNotBlameTheDriverForItsOwnTime() {
        const Machine machine;
        const Outcome outcome = machine.run({"record", "--capture", "once", "--save-setup", "hot.json", "-o",
                                             "rec.json", "--", CLGAUGE_CAPTURED_PROGRAM, "task"});
        QVERIFY2(outcome.messages.contains("clgauge itself"), qPrintable(outcome.messages));
        QVERIFY(!outcome.messages.contains("first launches got under way"));
        const Recording recording = recordingFromJson(machine.read("rec.json").toStdString());
        const CallTally* saving = firstWhere(
            recording.functions, [](const CallTally& one) { return one.function == "clgauge itself"; });
        QVERIFY(saving);
        QVERIFY(recording.idle.recording <= saving->total);
        QVERIFY(recording.idle.recording + recording.busy >= saving->total);
    }

    void replaysEveryKindOfArgumentWithoutTheProgramsFiles() {
        const Machine machine;
        QVERIFY(QDir(machine.path("")).mkpath("near/sub") && QDir(machine.path("")).mkpath("far"));
        machine.write("near/sub/first.h", "#include \"../named.h\"\n");
        machine.write("near/named.h", "#define FIRST 7\n");
        machine.write("far/named.h", "#define NAMED 100\n");
        const Outcome plain = machine.plainly("wide");
        QCOMPARE(plain.status, 0);
        const Outcome outcome = machine.capture("wide:2", "wide");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        QCOMPARE(outcome.output, plain.output);

        const KernelSetup setup = machine.setup();
        QCOMPARE(setup.global + ' ' + setup.offset + ' ' + toString(setup.baselineSize.value()),
                 "16x16 1x2 2x1");
        QCOMPARE(machine.argument("alias"), "same:part");
        QCOMPARE(machine.argument("none"), "null");
        QCOMPARE(machine.argument("absent"), "null");
        QCOMPARE(machine.argument("tile"), "local bytes[8]");
        QCOMPARE(machine.argument("steps"), "1,-2,3");
        QCOMPARE(machine.argument("zero"), "0");
        QCOMPARE(machine.argument("sampler"), "linear,repeat,normalized");
        QCOMPARE(machine.argument("shared"), "bytes[1024]:@hot.files/13-shared.before.bin");
        QCOMPARE(setup.expected.size(), 4U);
        // The first launch has added 3 to the 1.
        QCOMPARE(machine.read("hot.files/14-cast.before.bin").left(4), QByteArray("\4\0\0\0", 4));
        QCOMPARE(machine.read("hot.files/14-cast.after.bin").left(4), QByteArray("\7\0\0\0", 4));

        QDir folder(machine.path(""));
        QVERIFY(QDir(machine.path("near")).removeRecursively() &&
                QDir(machine.path("far")).removeRecursively());
        QVERIFY(folder.mkdir("moved") && folder.rename("hot.json", "moved/hot.json") &&
                folder.rename("hot.files", "moved/hot.files"));
        const Outcome sweep = machine.run({"kernel", "moved/hot.json", "--json", "--local-size", "sweep"});
        QVERIFY2(sweep.status == 0, qPrintable(sweep.messages));
        QStringList verified;
        const Run swept = sweep.document();
        for (const Result& result : swept.results) {
            if (result.value && !result.verified.empty())
                verified.append(QString::fromStdString(toString(result.localSize)));
            else
                QCOMPARE(result.status, Status::Skipped);
        }
        // No larger size is sure to stay within the program's local memory.
        QVERIFY(verified.contains("2x1"));
        QCOMPARE(verified.filter(QRegularExpression("^[12]x1$")), verified);
    }

    void followsALinkedProgramThroughItsBinary() {
        const Machine machine;
        const Outcome outcome = machine.capture("scale", "linked");
        QVERIFY2(outcome.messages.contains("linked from 2 sources"), qPrintable(outcome.messages));
        QCOMPARE(machine.read("hot.files/0-x.after.bin").left(4), QByteArray("\10\0\0\0", 4));
        QCOMPARE(machine.setup().baselineSize.value().choice, LocalSizeChoice::Driver);
        QCOMPARE(machine.replayProblem("driver"), "");
    }

    void countsAcceptedLaunchesAcrossProcesses() {
        const Machine machine;
        const Outcome outcome = machine.capture("add:3", "family");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        QCOMPARE(machine.argument("step"), "20");
        QCOMPARE(toString(machine.setup().baselineSize.value()), "64");
    }

    void keepsASourceThatWasEditedSinceTheLastCapture() {
        const Machine machine;
        QVERIFY(QDir(machine.path("")).mkdir("hot.files"));
        machine.write("hot.files/once.cl", "// mine");
        QVERIFY(machine.capture("once", "task").messages.contains("is kept as"));
        QCOMPARE(machine.read("hot.files/once.cl.old"), "// mine");
        QVERIFY(machine.read("hot.files/once.cl").contains("kernel void once"));
    }

    void replaysABufferThatItOnlyReadsBesideItsPart() {
        const Machine machine;
        QVERIFY(machine.capture("add", "overlap-read").messages.contains("in and out overlap"));
        QCOMPARE(machine.replayProblem("64"), "");
    }

    void comparesIntegersBehindAFloatPointerExactly() {
        const Machine machine;
        QCOMPARE(machine.capture("once", "task").status, 0);
        QCOMPARE(machine.setup().global, "1");
        QCOMPARE(machine.setup().checks.at("out"), OutputCheck::Bytes);
    }

    void keepsTheInputsOfALaunchThatCrashes() {
        const Machine machine;
        const Outcome outcome = machine.capture("stray", "crash");
        QVERIFY2(outcome.messages.contains("no recorded output"), qPrintable(outcome.messages));
        QCOMPARE(machine.read("hot.files/0-out.before.bin").size(), 1024);
        QVERIFY(machine.setup().expected.empty());
    }

    void saysWhyThereIsNoSetUp_data() {
        QTest::addColumn<QString>("launch");
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("words");
        QTest::newRow("never launched") << "ad"
                                        << "family"
                                        << "never launched ad. It launched add.";
        QTest::newRow("too few") << "add:5"
                                 << "family"
                                 << "launched add only 4 times";
        QTest::newRow("binary") << "add"
                                << "cached"
                                << "loaded it as a binary";
        QTest::newRow("overlap") << "both"
                                 << "overlap-written"
                                 << "one and other share in part";
        QTest::newRow("pointers") << "both"
                                  << "svm-pointers"
                                  << "holds pointers into shared virtual memory";
        QTest::newRow("user event") << "add"
                                    << "gated"
                                    << "wait for a user event";
        QTest::newRow("callback") << "add"
                                  << "called-back"
                                  << "from an event's callback";
    }

    void saysWhyThereIsNoSetUp() {
        QFETCH(QString, launch);
        QFETCH(QString, scene);
        QFETCH(QString, words);
        const Machine machine;
        const Outcome plain = machine.plainly(scene);
        QCOMPARE(plain.status, 0);
        const Outcome outcome = machine.capture(launch, scene);
        QCOMPARE(outcome.output, plain.output);
        QVERIFY2(outcome.messages.contains(words), qPrintable(outcome.messages));
        QCOMPARE(QDir(machine.path("")).entryList({"hot*"}), QStringList());
        QCOMPARE(QDir(machine.path("tmp")).entryList({"clgauge*"}), QStringList());
    }

    void recommendsARowForAKernelThatSharesAlongOneAxis() {
        const Machine machine;
        machine.write("k.cl", R"(kernel void k(global const int* in, global int* out, local int* row) {
            int lane = get_local_id(0), at = get_global_id(1) * get_global_size(0) + get_global_id(0);
            row[get_local_size(0) - 1 - lane] = in[at];
            barrier(CLK_LOCAL_MEM_FENCE);
            out[at] = row[get_local_size(0) - 1 - lane]; })");
        const Outcome outcome =
            machine.run({"kernel", "k.cl", "--json", "--global", "64x8", "--save-output", "out=out.bin"});
        QCOMPARE(outcome.status, 0);
        const Run run = outcome.document();
        const auto best = std::ranges::find_if(run.results, &Result::headline);
        QVERIFY(best != run.results.end() && isSound(*best));
        QCOMPARE(best->localSize.at(1), 1U);

        const Outcome checked = machine.run({"kernel", "k.cl", "--json", "--global", "64x8", "--expect",
                                             "out=@out.bin", "--baseline-size", "32x1"});
        QCOMPARE(checked.status, 0);
        const Run judged = checked.document();
        for (const Result& result : judged.results) {
            if (!result.localSize.empty() && result.status != Status::Skipped)
                QCOMPARE(result.status, result.localSize.at(1) == 1 ? Status::Ok : Status::Wrong);
        }
    }
};

QTEST_GUILESS_MAIN(CaptureTest)

} // namespace capture_test

#include "capture_test.moc"
