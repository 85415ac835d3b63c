#include "recorded_logs.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

namespace real_programs_test {

using namespace clgauge;
using namespace clgauge::logged;
using namespace clgauge::test;

class RealProgramsTest : public QObject {
    Q_OBJECT

    Sandbox pocl_;

private slots:
    void initTestCase() { pocl_.addDriver(RealDriver::Pocl); }

    void recordsClpeak() {
        if (QStandardPaths::findExecutable("clpeak").isEmpty())
            QSKIP("clpeak is not installed.");
        const RecordedLogs logs = recordIn(pocl_, {"clpeak", "--kernel-latency"});
        QCOMPARE(logs.ending.status, 0);
        QCOMPARE(logs.ending.totals.launches, 20002U);
        QCOMPARE(logs.count(Completion::Timed), 20002);
        // It prints the mean of what its own events say, from queued to started, after two launches to warm
        // up.
        const auto printed = QRegularExpression("latency : ([\\d.]+) us").match(logs.output());
        QVERIFY(printed.hasMatch());
        Time total{};
        for (std::size_t index = 2; index < logs.commands.size(); ++index)
            total += logs.commands[index].stamps->started - logs.commands[index].stamps->queued;
        const double recorded = static_cast<double>(total.count()) / 20000 / 1000;
        QVERIFY2(qAbs(recorded / printed.captured(1).toDouble() - 1) < 0.05,
                 qPrintable(QString::number(recorded) + logs.output()));
    }

    void recordsAPyOpenClScript() {
        const QString python = "/usr/bin/python3";
        if (!QFileInfo::exists("/usr/lib/python3/dist-packages/pyopencl"))
            QSKIP("Debian's PyOpenCL is not installed.");
        const QString script = pocl_.write("double.py", R"(
import numpy, pyopencl as cl
context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
twice = cl.Program(context, "kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }").build().twice
numbers = numpy.arange(256, dtype=numpy.int32)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, numbers.nbytes)
cl.enqueue_copy(queue, buffer, numbers)
for _ in range(7):
    twice(queue, numbers.shape, None, buffer)
cl.enqueue_copy(queue, numbers, buffer)
print(numbers.sum(), queue.properties)
)");
        const RecordedLogs logs = recordIn(pocl_, {python, "-W", "ignore", script});
        QCOMPARE(logs.output(), "4177920 0\n");
        QCOMPARE(logs.launchesOf("twice"), 7);
        QCOMPARE(logs.count(Completion::Timed), 9);
    }

    void recordsAnFfmpegFilter() {
        const QString ffmpeg = QStandardPaths::findExecutable("ffmpeg");
        if (ffmpeg.isEmpty())
            QSKIP("ffmpeg is not installed.");
        const QStringList arguments =
            QString(
                "-v error -init_hw_device opencl=o:0.0 -filter_hw_device o -f lavfi -i testsrc=s=64x64:d=0.4 "
                "-vf format=yuv420p,hwupload,avgblur_opencl,hwdownload,format=yuv420p -f md5 -")
                .split(' ');
        const Outcome alone = pocl_.run(arguments, ffmpeg);
        QVERIFY2(alone.output.startsWith("MD5="), qPrintable(alone.messages));
        const RecordedLogs logs = recordIn(pocl_, QStringList(ffmpeg) + arguments);
        QCOMPARE(logs.output(), alone.output);
        // Ten frames of three planes, each written, blurred twice and read.
        QCOMPARE(logs.launchesOf("avgblur_horiz"), 30);
        QCOMPARE(logs.launchesOf("avgblur_vert"), 30);
        QCOMPARE(logs.count(Completion::Timed), 120);
    }
};

QTEST_GUILESS_MAIN(RealProgramsTest)

} // namespace real_programs_test

#include "real_programs_test.moc"
