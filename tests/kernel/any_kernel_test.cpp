#include "support/linux/fault_checks.h"

#include <QDirIterator>
#include <QTest>

#include <algorithm>

namespace any_kernel_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

// These kernels write only where they find what they were meant to be given.
const QByteArray structTypes = R"(
#define PACKED __attribute__((packed))
#if WIDE
typedef double real;
#else
typedef float real;
#endif
typedef enum { ADD, MUL } mode;
typedef real triple[3];
struct inner { char tag; real w[2][2]; };
typedef struct PACKED { uchar a; int b; } tight;
typedef struct {
    uchar flag, step;
#if WIDE
    long extra;
#endif
    float3 v;
    struct inner items[2];
    mode m;
    tight t;
    triple q;
    union { int i; float f; };
    int n __attribute__((aligned(64)));
} params;
typedef struct { float mass; char id; float3 at; } body;
)";

const QByteArray structKernel = R"(
typedef global int* ints;
#define flag 0
kernel void k(params p, global body* bodies, ints right, global int* none, global const int* in, global int* again) {
    int i = get_global_id(0);
    if (i >= p.n) return;
    bool fields = p.step == 3 && p.v.z == 6 && p.items[1].w[1][0] == 7 && p.items[0].w[1][0] == 0 && p.m == MUL &&
                  p.t.b == -9 && p.q[2] == 100 && p.f == 0.25f && bodies[i].id == i && bodies[i].at.y == 2;
    if (fields && !none && in == again && get_global_offset(0) == 4)
        right[i] = -1;
    for (int at = 0; at < 3; ++at)
        ((global char*)&bodies[i].id)[1 + at] = get_local_size(0);
}
)";

const QByteArray imageKernel = R"(
kernel void k(read_only image2d_t plane, read_only image3d_t volume, read_only image1d_t line,
              read_only image2d_array_t planes, read_only image1d_buffer_t row, sampler_t smooth,
              write_only image2d_t out, write_only image1d_array_t lines, write_only image1d_buffer_t flat) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    int at = p.y * 8 + p.x;
    bool right = fabs(read_imagef(plane, p).z * 255 - 4 * at) < 0.1f &&
                 read_imagef(volume, (int4)(p, 1, 0)).x == 32 + at &&
                 fabs(read_imagef(line, smooth, 1.25f).x - 0.75f) < 0.1f &&
                 read_imageui(planes, (int4)(p, 2, 0)).x == 64 + at && read_imagei(row, at).y == 4 * at + 1;
    if (right) {
        write_imagef(out, p, 2);
        write_imagei(lines, p, -1);
        write_imageui(flat, at, (uint4)(1000));
    }
}
)";

struct KernelSandbox : Sandbox {
    explicit KernelSandbox(const QByteArray& source, RealDriver driver = RealDriver::Pocl) {
        addDriver(driver);
        write("k.cl", source);
    }

    Run measured(const QString& options, const QString& arguments = {}) const {
        QStringList words = ("kernel --json " + options).split(' ');
        for (const QString& argument : arguments.split("; ", Qt::SkipEmptyParts))
            words << "--arg" << argument;
        return run(words).document();
    }
};

bool allSound(const Run& run) {
    return !run.results.empty() && std::ranges::all_of(run.results, [](const Result& result) {
        return result.status == Status::Ok && !hasMark(result, Mark::NoOutput) &&
               !hasMark(result, Mark::Unrepeatable) && !hasMark(result, Mark::DependsOnLocalSize) &&
               !hasMark(result, Mark::DependsOnDefines);
    });
}

} // namespace

/// Images, structs and ranges, through the command line and real compilers.
class AnyKernelTest : public QObject {
    Q_OBJECT

private slots:
    void laysStructsOutAsTheCompilerDoes() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        const KernelSandbox machine("R\"(" + structKernel + ")\"", RealDriver::Oclgrind);
        machine.write("home/types.cl", structTypes);
        const Run run = machine.measured(
            "home/types.cl k.cl --global 12 --offset 4 -D WIDE=0 --local-size 2 --local-size 4 "
            "--save-setup s.json",
            "p=0; p.n=16; p.step=3; p.v=4,5,6; p.items[1].w[1][0]=7; p.m=1; p.t.b=-9; p.q=0,0,100; p.f=0.25; "
            "bodies.id=ramp; bodies.at=1,2,3; none=null; again=same:in");
        VERIFY_IN(run, allSound(run));
        QCOMPARE(run.results.size(), 2U);
        QCOMPARE(run.results.front().written.at("right"), 0.75);
        QCOMPARE(run.plan->kernel->setup.filesBefore, std::vector<std::string>{"types.cl"});
        QVERIFY(run.plan->kernel->digests.contains("source types.cl"));
        QVERIFY(run.plan->kernel->builds.front().kernels.front().parameters.front().fields.empty());

        const Run again = machine.measured("s.json -D WIDE=1 --local-size 4");
        VERIFY_IN(again, allSound(again));
        QCOMPARE(again.plan->kernel->digests, run.plan->kernel->digests);
    }

    void passesImagesOfEveryKind() {
        const Run run =
            KernelSandbox(imageKernel)
                .measured(
                    "k.cl --global 8x4 --local-size 4x4",
                    "plane=bgra_unorm_int8:ramp; volume=[8x4x2]:ramp; line=ramp; planes=uchar[8x4x3]:ramp; "
                    "row=short4:ramp; smooth=linear,unnormalized");
        VERIFY_IN(run, allSound(run));
        for (const char* output : {"out", "lines", "flat"})
            QCOMPARE(run.results.front().written.at(output), 1.0);
    }

    void restoresAndComparesAnImage() {
        const KernelSandbox machine(
            "kernel void k(read_write image2d_t a) {\n"
            "    int2 p = (int2)(get_global_id(0), get_global_id(1));\n"
            "    if (p.x >= 7) return;\n"
            "    write_imagef(a, p, read_imagef(a, p) + (get_local_size(0) == 4 ? 2 : 1));\n}");
        const Run run =
            machine.measured("k.cl --global 7x3 --pad --local-size 1x1 --local-size 7x1 --local-size 4x1 "
                             "--build-options -cl-std=CL3.0",
                             "a=[8x3]");
        QCOMPARE(run.results.size(), 3U);
        for (const Result& result : run.results) {
            VERIFY_IN(run, result.status == Status::Ok && !hasMark(result, Mark::Unrepeatable));
            QCOMPARE(hasMark(result, Mark::DependsOnLocalSize), result.localSize.front() == 4);
            QCOMPARE(result.written.at("a"), 0.875);
        }
    }

    void savesNothingOfARunWhoseDataDoesNotSuit() {
        const KernelSandbox machine("kernel void k(global int* y) { y[get_global_id(0)] = 1; }");
        machine.write("y.txt", "1 2.5");
        const Outcome outcome = machine.run({"kernel", "k.cl", "--global", "2", "--arg", "y=@y.txt"});
        QCOMPARE(outcome.status, 2);
        VERIFY_MENTIONS(outcome.messages.simplified().toStdString(), "has 2.5 as its number 2");
        QDirIterator files(machine.path("home"), {"*.json*", "*.journal"}, QDir::Files | QDir::Hidden,
                           QDirIterator::Subdirectories);
        QVERIFY(!files.hasNext());
    }
};

QTEST_GUILESS_MAIN(AnyKernelTest)

} // namespace any_kernel_test

#include "any_kernel_test.moc"
