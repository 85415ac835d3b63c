#include "kernel/arguments/argument_rows.h"
#include "kernel/arguments/output_parts.h"
#include "kernel/code/image_calls.h"
#include "kernel/code/source_text.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/argument_text.h"
#include "support/sandbox.h"
#include "text/input_error.h"

#include <QTest>

namespace images_and_structs_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

// struct { uchar flag; int width; struct { float2 at; } marks[2]; union { short whole; char part; }; }
const std::vector<StructField> settingsFields{{"flag", "uchar", 0, 1},
                                              {"width", "int", 4, 4},
                                              {"marks", "", 8, 8, {2}, {{"at", "float2", 0, 8}}},
                                              {"whole", "short", 24, 2},
                                              {"part", "char", 24, 1}};

KernelParameter parameterFrom(const QString& declaration) {
    const QStringList words = declaration.split(' ');
    KernelParameter parameter{words.back().toStdString(), words[words.size() - 2].toStdString()};
    const std::string type = parameter.declared.substr(0, parameter.declared.find('*'));
    parameter.readOnly = words.front() == "const";
    parameter.kind = findImageType(type)          ? ParameterKind::Image
                     : type == "sampler_t"        ? ParameterKind::Sampler
                     : words.front() == "local"   ? ParameterKind::Local
                     : type != parameter.declared ? ParameterKind::Global
                                                  : ParameterKind::Value;
    if (type == "Settings") {
        parameter.structBytes = 32;
        parameter.fields = settingsFields;
    } else if (type != "void") {
        parameter.type = type;
    }
    return parameter;
}

/// A kernel k with these parameters, and a set-up whose global size may go on with " from OFFSET".
struct Launch {
    Launch(const QString& parameters, const QString& body, const QString& range, const QString& given) {
        setup.source = QString("kernel void k(%1) {\n%2\n}").arg(parameters, body).toStdString();
        setup.global = range.section(" from ", 0, 0).toStdString();
        setup.offset = range.section(" from ", 1).toStdString();
        const ImageCalls calls({setup.source});
        for (const QString& declaration : parameters.split(", ")) {
            KernelParameter& parameter = kernel.parameters.emplace_back(parameterFrom(declaration));
            parameter.pixel = calls.pixelOf("k", parameter.name);
        }
        for (const QString& argument : given.split("; ", Qt::SkipEmptyParts))
            setup.arguments.push_back(parseKernelArgument(argument.toStdString()));
    }

    /// The arguments that a run records, or else the refusal.
    QString planned() const {
        try {
            const Plan plan = planKernel(setup, {{.kernels = {kernel}}});
            checkKernelData(readKernelData(setup), bindArguments(setup, kernel, 0));
            QStringList values;
            for (const KernelArgument& argument : plan.kernel->arguments)
                values << QString::fromStdString(toString(argument));
            return values.join("; ");
        } catch (const InputError& error) {
            return error.what();
        }
    }

    /// What the first argument holds.
    std::vector<std::uint8_t> bytes() const {
        const BoundArgument argument = bindArguments(setup, kernel, 0).list.front();
        const KernelData files = readKernelData(setup);
        std::vector<std::uint8_t> filled(bytesOfArgument(argument, files), 0xEE);
        fillArgument(filled, argument, 0, files);
        return filled;
    }

    BuiltKernel kernel{.limits = {.name = "k"}};
    KernelSetup setup;
};

QByteArray hexOf(const std::vector<std::uint8_t>& bytes) {
    return QByteArray(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).toHex();
}

void addLaunchColumns() {
    for (const char* column : {"parameters", "body", "range", "given", "expected"})
        QTest::addColumn<QString>(column);
}

void launchRow(const char* name, const char* parameters, const char* body, const char* range,
               const char* given, const char* expected) {
    QTest::newRow(name) << parameters << body << range << given << expected;
}

Launch fetchedLaunch() {
    QFETCH(QString, parameters);
    QFETCH(QString, body);
    QFETCH(QString, range);
    QFETCH(QString, given);
    return {parameters, body, range, given};
}

} // namespace

/// The arguments that are no numbers and no plain buffers, without a driver.
class ImagesAndStructsTest : public QObject {
    Q_OBJECT

private slots:
    void worksOutTheArguments_data() {
        addLaunchColumns();
        launchRow(
            "images follow their calls and the range",
            "const image2d_t a, const image3d_t b, image1d_buffer_t c",
            "write_imagei(c, 0, read_imageui(a, s, p).x + read_imagef(b, s, q));", "8x4x2", "",
            "a=r_unsigned_int32[8x4]:random; b=rgba_float[8x4x2]:random; c=rgba_signed_int32[64]:random");
        launchRow("an image as wide as the data", "image2d_t a, int width",
                  "if (4 * get_global_id(0) < width) write_imagef(a, p, 0);", "8x4", "",
                  "a=rgba_float[32x4]:random; width=int:32");
        launchRow("a type stands for a format", "const image2d_t a, const image2d_t b",
                  "read_imagef(a, p) + read_imageui(b, p);", "8x4", "a=uchar4; b=uchar4:ramp",
                  "a=rgba_unorm_int8[8x4]:random; b=rgba_unsigned_int8[8x4]:ramp");
        launchRow("a format and a size", "image2d_array_t a, int nx, int x1", "", "4",
                  "nx=6; x1=9; a=CL_BGRA CL_UNORM_INT8[nx/2 x 2x1]:7",
                  "a=bgra_unorm_int8[3x2x1]:7; nx=int:6; x1=int:9");
        launchRow(
            "samplers", "sampler_t a, sampler_t b, sampler_t c", "", "4",
            "b=repeat,linear; c=CLK_ADDRESS_NONE | CLK_NORMALIZED_COORDS_TRUE",
            "a=nearest,clamp_to_edge,unnormalized; b=linear,repeat,normalized; c=nearest,none,normalized");
        launchRow("a field that bounds an id", "Settings p, float* a",
                  "if (get_global_id(0) < p.width) a[0] = 1;", "8", "a=[2*p.width]",
                  "p=fields; p.width=int:8; a=float[16]:random");
        launchRow("settings behind a pointer", "const Settings* p",
                  "if (get_global_id(0) < p->width) f(p[0].flag);", "8", "p->flag=3",
                  "p=[1]:fields; p.flag=uchar:3; p.width=int:8");
        launchRow("an array of structs", "Settings* p, local Settings* t", "p[get_global_id(0)].width = 1;",
                  "8", "p.width=ramp; t=[local]", "p=[8]:fields; p.width=ramp; t=local [local]");
        launchRow("bytes", "int n, local float* t, void* v", "", "4",
                  "n=bytes:03000000; t=bytes[4*n]; v=bytes[n]:0",
                  "n=bytes:03000000; t=local bytes[4*n]; v=bytes[3]:0");
        launchRow("null, and one buffer twice", "const float* in, float* out, void* v",
                  "out[2 * get_global_id(0)] = in[0];", "4", "out=same:in; v=null",
                  "in=float[4]:random; out=same:in; v=null");
        launchRow("planes of a guessed size", "float* a, float* b, int n",
                  "int i = get_global_id(0); if (i < n) b[i + 1] = a[i + 4 * n];", "10", "",
                  "a=float[50]:random; b=float[10]:random; n=int:10");
        launchRow("layers that each work-item walks", "float* a, int nz",
                  "for (int z = 0; z < nz; ++z) a[f(z)] = 0;", "8x4", "nz=3", "a=float[96]:random; nz=int:3");
        launchRow("an offset moves the end", "float* a, int n",
                  "int i = get_global_id(0); if (i < n) a[i] = 0;", "100 from 40", "",
                  "a=float[140]:random; n=int:140");
        launchRow("an offset that is taken off", "int n",
                  "if (get_global_id(0) - get_global_offset(0) < n) f();", "100 from 4", "", "n=int:100");
    }
    void worksOutTheArguments() { QTEST(fetchedLaunch().planned(), "expected"); }

    void saysWhatIsWrong_data() {
        addLaunchColumns();
        const auto row = [](const char* parameters, const char* given, const char* words,
                            const char* body = "", const char* range = "4x2") {
            launchRow(words, parameters, body, range, given, words);
        };
        row("image2d_t a", "a=[4]", "An image2d_t has 2 extents");
        row("image2d_t a", "a=float3", "No image has pixels of float3");
        row("image2d_t a", "a=rgba_float", "takes its pixels for integers", "write_imageui(a, p, 0);");
        row("image2d_t a", "", "whether its pixels are integers", "read_imagef(a, p); read_imagei(a, p);");
        row("float* a", "a=rgba_float", "which is no image");
        row("sampler_t s", "s=cubic", "cannot be \"cubic\"");
        row("sampler_t s", "s=linear,nearest", "both linear and nearest");
        row("Settings p", "", "needs a value for p.flag", "f(p.flag);");
        row("Settings p", "p.wide=1", "no field \"wide\". The struct has flag, width, marks, whole and part");
        row("Settings p", "p.marks=1", "Name one of its fields, which are at");
        row("Settings p", "p.marks[2].at=1", "should be from 0 to 1");
        row("Settings p", "p.marks.at.z=1", "float2 has no part \"z\"");
        row("Settings p", "p.flag=256", "p.flag of k: The type uchar cannot hold 256");
        row("Settings p", "p=1,2,3", "Set the fields of p by name");
        row("Settings p", "p=bytes:00", "Settings has 32 bytes, but bytes:00 has 1");
        row("Settings* p", "p=[2]; p[2].flag=1", "past the end of the buffer, which has 2 structs");
        row("Settings* p", "p=int[64]; p.flag=1", "not given as its own struct");
        row("int n", "n=bytes:123", "two hexadecimal digits each");
        row("float* a", "a=same:a", "a has no memory of its own");
        row("float* a", "a=same:b", "no parameter \"b\"");
        row("float* a, image2d_t b", "b=same:a", "which is no image2d_t");
        row("int n", "n=1", "It has 1 dimension, but the global size has 2", "", "4x2 from 1");
        row("int width", "", "needs a value for width", "", "4x2 from 1x1");
    }
    void saysWhatIsWrong() {
        QFETCH(QString, expected);
        const QString refusal = fetchedLaunch().planned();
        QVERIFY2(refusal.contains(expected), qPrintable(refusal));
    }

    void putsEachFieldInItsPlace() {
        const Launch value("Settings p", "", "1",
                           "p.marks[1].at.y=2; p.marks.at=1,0; p.part=-1; p.width=0x01020304; p.flag=9");
        QCOMPARE(hexOf(value.bytes()), QByteArray("09000000"
                                                  "04030201"
                                                  "0000803f00000000"
                                                  "0000803f00000040"
                                                  "ff00000000000000"));

        const Sandbox folder;
        const Launch buffer("Settings* p", "", "3",
                            "p=zeros; p.flag=ramp; p[1].whole=5; p.width=@" + folder.write("w.txt", "7 8 9"));
        const auto parts =
            outputPartsOf(bindArguments(buffer.setup, buffer.kernel, 0).list[0], buffer.bytes());
        QCOMPARE(parts.size(), 5U);
        QCOMPARE(hexOf(parts[0].bytes), "000102");
        QCOMPARE(hexOf(parts[1].bytes), "070000000800000009000000");
        QCOMPARE(parts[2].name, "p.marks.at");
        QCOMPARE(parts[2].bytes, std::vector<std::uint8_t>(48));
        QCOMPARE(hexOf(parts[3].bytes), "000005000000");
    }

    void takesBytesAsTheyAreAndImagesOnlyWhole() {
        const Sandbox folder;
        const QString file = folder.write("a.txt", "1 2 3 4\n");
        QCOMPARE(hexOf(Launch("float* a", "", "2", "a=bytes:@" + file).bytes()), "312032203320340a");
        QCOMPARE(hexOf(Launch("long a", "", "1", "a=bytes:@" + file).bytes()), "312032203320340a");
        QCOMPARE(hexOf(Launch("uchar4 a", "", "1", "a=@" + file).bytes()), "01020304");
        QCOMPARE(hexOf(Launch("image2d_t a", "", "2x2", "a=r_unorm_int8:@" + file).bytes()), "01020304");
        QCOMPARE(Launch("image2d_t a", "", "2x2", "a=bytes rgb_unorm_short_565:@" + file).bytes().size(), 8U);
        QVERIFY(Launch("image2d_t a", "", "3x1", "a=r_float:@" + file)
                    .planned()
                    .contains("3x1 pixels in r_float takes 3"));
        QVERIFY(
            Launch("int a", "", "1", "a=bytes:@" + file).planned().contains("has 8 bytes, but it takes 4"));
    }

    void givesSharedMemoryToTheArgumentThatWritesIt() {
        const Launch launch("const float* in, float* out", "", "4", "in=[9]:ramp; out=same:in");
        const std::vector<BoundArgument> bound = bindArguments(launch.setup, launch.kernel, 0).list;
        QCOMPARE(bound[0].sameAs, std::optional<std::size_t>(1));
        QVERIFY(bound[1].ownsMemory() && !bound[1].parameter.readOnly);
        QCOMPARE(bound[1].parameter.name, "out");
        QCOMPARE(bound[1].count, 9U);
    }

    void setsAFieldThroughItsRow() {
        Launch launch("Settings p, int n", "", "4", "n=2");
        setArgument(launch.setup, launch.kernel, 2, "global-1");
        const std::vector<ArgumentRow> rows = argumentRows(launch.setup, launch.kernel);
        QCOMPARE(rows[2].name, "p.width");
        QCOMPARE(rows[2].value, "int:3");
        QCOMPARE(rows[3].declared, "float2[2]");
    }

    void followsAnImageThroughFunctionsAndMacros() {
        const ImageCalls calls({"#define AT(i, p) read_imageui((i), p)\n"
                                "float first(int x, image2d_t in) { return read_imagef(in, x).x; }",
                                "kernel void k(image2d_t a, image2d_t b, image2d_t c, image2d_t d) {\n"
                                "    AT(a, 0); first(get_image_width(c), b); unknown(d); }"});
        QCOMPARE(calls.pixelOf("k", "a"), "uint4");
        QCOMPARE(calls.pixelOf("k", "b"), "float");
        QCOMPARE(calls.pixelOf("k", "c"), "void");
        QCOMPARE(calls.pixelOf("k", "d"), "");
    }

    void takesAKernelOutOfRawStrings() {
        QCOMPARE(withoutHostCode("s = R\"x(a)\"\nb)x\";\nc"), "        a)\"\nb    \n ");
        const std::string own = "kernel void k() { printf(R\"(\n)\"); }";
        QCOMPARE(withoutHostCode(own), own);
    }
};

QTEST_GUILESS_MAIN(ImagesAndStructsTest)

} // namespace images_and_structs_test

#include "images_and_structs_test.moc"
