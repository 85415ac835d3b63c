#include "kernel/arguments/argument_rows.h"
#include "kernel/data/data_files.h"
#include "kernel/files/headers.h"
#include "kernel/files/setup_files.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "support/sandbox.h"
#include "text/input_error.h"

#include <QStringEncoder>
#include <QTest>

#include <functional>

namespace kernel_arguments_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// A kernel k with these parameters, such as "float* a, int n", and the set-up that goes with it.
struct Subject {
    Subject(const QString& parameters, const QString& body, const QString& global,
            const QString& given = {}) {
        for (const QString& declaration : parameters.split(", ", Qt::SkipEmptyParts)) {
            const std::string declared = declaration.section(' ', 0, 0).toStdString();
            const std::string type = declared.substr(0, declared.find('*'));
            const bool builtIn = parseElementType(type).has_value();
            kernel.parameters.push_back(
                {.name = declaration.section(' ', 1).toStdString(),
                 .declared = declared,
                 .type = builtIn ? type : "",
                 .kind = type == declared ? ParameterKind::Value : ParameterKind::Global,
                 .structBytes = builtIn ? 0U : 12U});
        }
        setup.source = QString("kernel void k(%1) {\n%2\n}").arg(parameters, body).toStdString();
        setup.global = global.toStdString();
        for (const QString& argument : given.split("; ", Qt::SkipEmptyParts))
            setup.arguments.push_back(parseKernelArgument(argument.toStdString()));
    }

    /// The values of the scalars, with ? for one that is asked for, and the lengths of the buffers.
    QString values() const {
        QStringList shown;
        for (const BoundArgument& argument : bindArguments(setup, kernel, 0).list)
            shown << (argument.origin == ValueOrigin::Missing ? "?"
                      : !argument.problem.empty()             ? QString::fromStdString(argument.problem)
                      : argument.value.empty()                ? QString("[%1]").arg(argument.count)
                                               : QString::fromStdString(argument.text).section(':', 1));
        return shown.join(' ');
    }

    Plan plan() const { return planKernel(setup, {{.kernels = {kernel}}}); }

    BuiltKernel kernel{.limits = {.name = "k"}};
    KernelSetup setup;
};

QString outcomeOf(const std::function<QString()>& action) {
    try {
        return action();
    } catch (const InputError& error) {
        return error.what();
    }
}

/// The numbers that the first parameter gets from a file, or else the refusal.
QString numbersFrom(Subject subject, const QString& name, const QByteArray& contents) {
    const Sandbox folder;
    subject.setup.arguments.push_back({"0", '@' + folder.write(name, contents).toStdString()});
    return outcomeOf([&] {
        const BoundArgument argument = bindArguments(subject.setup, subject.kernel, 0).list.at(0);
        const DataArray data = readKernelData(subject.setup).begin()->second;
        std::vector<std::uint8_t> buffer(bytesFor(argument, data));
        fillFromData(buffer, argument, data);
        QStringList numbers;
        for (std::size_t at = 0; at < buffer.size(); at += argument.type.laneBytes)
            numbers << QString::fromStdString(formatLane(argument.type, &buffer[at]));
        return numbers.join(' ');
    });
}

QByteArray npy(const QByteArray& type, const QByteArray& shape, const QByteArray& hex, bool fortran = false) {
    const QByteArray header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                              ", 'shape': (" + shape + "), }";
    return QByteArray("\x93NUMPY\x01\x00\x76\x00", 10) + header.leftJustified(117) + '\n' +
           QByteArray::fromHex(hex);
}

const QString line = "int i = get_global_id(0); ";
const QString plane = "const int x = get_global_id(0), y = get_global_id(1); ";

} // namespace

class KernelArgumentsTest : public QObject {
    Q_OBJECT

private slots:
    void guessesOnlyWhatTheSourceOrANameShows_data() {
        for (const char* column : {"parameters", "body", "global", "given", "values"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* name, const char* parameters, const QString& body, const char* global,
                            const char* values, const char* given = "") {
            QTest::newRow(name) << parameters << body << global << given << values;
        };
        row("an id from its group", "float* a, int items2",
            "int i = get_group_id(0) * get_local_size(0) + get_local_id(0); if (i < items2) a[i] = 0;",
            "4096", "[4096] 4096");
        row("through variables and casts", "float* a, uint q",
            "size_t t = get_local_id(0), b = get_group_id(0); const unsigned int i = (uint)mad24((int)b, "
            "(int)get_local_size(0), t);\nif (q <= i) { return; } a[i] = 0;",
            "64", "[64] 64");
        row("an id in a macro", "float* a, int q",
            "#define ID get_global_id(0)\nif (!(ID < q)) return; a[ID] = 0;", "64", "[64] 64");
        row("four elements each", "float* a, int q",
            "int i = get_global_id(0) << 2; if (i + 3 < q) vstore4(0, 0, a + i);", "64", "[256] 256");
        row("a loop across the range", "int n, float* v, int v_offset, int v_inc",
            "for (int id = get_global_id(0); id < n; id += get_global_size(0)) v[id * v_inc + v_offset] *= "
            "2;",
            "1024", "1024 [1024] 0 ?");
        row("the same with its stride", "int n, float* v, int v_offset, int v_inc",
            "for (int id = get_global_id(0); id < n; id += get_global_size(0)) v[id * v_inc + v_offset] *= "
            "2;",
            "1024", "4096 [8196] 5 2", "n=4096; v_offset=5; v_inc=2");
        const QString means =
            line + "if (i < npoints) { for (int c = 0; c < nclusters; c++)\n#pragma unroll\n"
                   "for (int f = 0; f < nfeatures; ++f) d += p[f * npoints + i] - m[c * nfeatures + f]; }";
        const char* meansTakes = "float* p, float* m, int npoints, int nclusters, int nfeatures";
        row("k-means", meansTakes, means, "100", "[100] [100] 100 ? ?");
        row("k-means in full", meansTakes, means, "100", "[3400] [170] 100 5 34",
            "nclusters=5; nfeatures=34");
        row("a side job", "float* a, int* h, int bins", line + "if (i < bins) h[i] = 0; a[i] = 1;", "64",
            "[64] [64] ?");
        row("the size of a part", "float* a, float* top, int size",
            line + "a[i] *= 2; if (i < size) top[i] = a[i];", "64", "[64] [64] ?");
        row("two conditions", "char* mask, int no_of_nodes",
            line + "if (i < no_of_nodes && mask[i]) mask[i] = 0;", "64", "[64] 64");
        row("four rows each", "uchar* a, int step", plane + "a[4 * y * step + 4 * x] = 0;", "8x4", "[32] ?");
        row("the width along y", "float* a, int width, int height", plane + "a[x * width + y] = height;",
            "8x4", "[32] 4 ?");
        row("a lower bound", "float* a, int first", line + "if (i < first) return; a[i] = 1;", "64",
            "[64] ?");
        row("a split", "float* a, int split", line + "if (i < split) a[i] = 1; else a[i] = 2;", "64",
            "[64] ?");
        row("a reduction", "float* a, float* sums, int n",
            line + "float v = i < n ? a[i] : 0; sums[get_group_id(0)] = v;", "64", "[64] [64] 64");
        row("a scan's step", "float* a, int offset", line + "a[i] += a[i + offset];", "64", "[64] ?");
        row("an exponent", "float* a, int n", line + "a[i] = pown(a[i], n);", "64", "[64] ?");
        row("an id that was changed", "float* a, int n", line + "i = a[i]; if (i < n) a[i] = 0;", "64",
            "[64] ?");
        row("a group of a fixed size", "float* a, int n",
            "int i = get_group_id(0) * 512 + get_local_id(0); if (i < n) a[i] = 0;", "64", "[64] ?");
        row("a flat image", "float* a, int width, int height", line + "if (i < width * height) a[i] = 0;",
            "64", "[64] ? ?");
        row("rows along x", "float* a, int rows, int cols",
            plane + "if (x >= rows || y >= cols) return; a[x * cols + y] = 0;", "8x4", "[32] 8 4");
        row("a border", "float* a, int w, int h",
            plane + "bool in = x > 0 && y > 0 && x < w - 1 && y < h - 1; if (in) a[y * w + x + w] = 0;",
            "8x4", "[32] 8 4");
        row("a matrix product", "int M, int N, int K, float* a, float* c",
            plane + "for (int l = 0; l < K; l++) s += a[l * M + x]; c[y * M + x] = s;", "8x4",
            "8 ? 100 [800] [32]", "K=100");
        row("one side for two extents", "float* a, int n", plane + "if (x < n && y < n) a[y * n + x] = 0;",
            "8x4", "[32] ?");
        row("a pitch follows its width", "float* a, int pitch, int w",
            plane + "if (x < w) a[y * pitch + x] = 0;", "8x4", "[32] 6 6", "w=6");
        row("a pitch in bytes", "uchar* dst, int dst_step, int dst_offset, int dst_rows, int dst_cols",
            plane + "if (x < dst_cols && y < dst_rows) { int at = mad24(y, dst_step, mad24(x, "
                    "(int)sizeof(float), "
                    "dst_offset)); *(__global float*)(dst + at) = 0; }",
            "8x4", "[128] 32 0 4 8");
        row("another image's width", "float* in, float* out, int srcWidth, int width",
            plane + "out[y * width + x] = in[2 * y * srcWidth + f(x)];", "8x4", "[32] [32] ? 8");
        row("names alone", "int width, int height, int numElements, int seed, int2 size", "", "8x4",
            "8 4 32 1 8,4");
        row("names that could mean anything",
            "int n, int rows, int iterations, int radius, int stride, int2 v", "", "8x4", "? ? ? ? ? ?");
        row("a stray index stays one", "float* a, int n", line + "if (i < n) a[i + 1] = 0;", "64", "[64] 64");
        row("a struct", "Three t, Three* p", "", "4", "1,2,3 [12]", "t=int[3]:1,2,3; p=float");
        row("a stand-in of another size", "Three t", "", "4",
            "Its type Three has 12 bytes, but float4 has 16.", "t=float4:1");
        row("numbers of another size", "float* a", "", "4",
            "It points to float, whose numbers have 4 bytes, but those of double have 8.", "a=double[4]");
        row("nonsense", "int n",
            QString("if ((((} else ] do #endif case ? ++ & (int) * , : for (").repeated(200), "4", "?");
    }
    void guessesOnlyWhatTheSourceOrANameShows() {
        QFETCH(QString, parameters);
        QFETCH(QString, body);
        QFETCH(QString, global);
        QFETCH(QString, given);
        QTEST(Subject(parameters, body, global, given).values(), "values");
    }

    void givesAllCombinationsOneCount() {
        Subject subject("float* a, int n", "int i = get_global_id(0) * EACH; if (i < n) a[i] = 0;",
                        "1024/EACH");
        subject.setup.defines = {parseDefine("EACH=4,1,2")};
        QCOMPARE(subject.values(), "[1024] 1024");
    }

    void namesWhatItGuessedAndAsksForTheRestAtOnce() {
        const QString parameters = "float* a, float gain, int n, int p, int q";
        const QString body = line + "if (i < n) a[i] = p + q;";
        QCOMPARE(Subject(parameters, body, "8", "p=1; q=2").plan().kernel->guessed,
                 (std::vector<std::string>{"gain = 0.5", "n = 8"}));
        const QString refusal =
            outcomeOf([&] { return Subject(parameters, body, "8", "a=[n*p]").plan(), ""; });
        QVERIFY2(refusal.startsWith("k needs values for p and q."), qPrintable(refusal));
    }

    void refusesACountWithAPoint_data() {
        for (const char* column : {"global", "given", "bytes", "words"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* global, const char* given, const char* bytes, const char* words) {
            QTest::addRow("%s %s %s", global, given, bytes) << global << given << bytes << words;
        };
        row("65.536", "", "", "as 65536");
        row("1.920x1.080", "", "", "as 1920");
        row("1.048.576", "", "", "as 1048576.");
        row("1.000", "", "", "as 1000");
        row("4*1.024", "", "", "as 1024");
        row("100.5", "", "", "not a whole number");
        row("8", "n=1.000", "", "as 1000");
        row("8", "a=[4.096]", "", "as 4096");
        row("8", "a=random:0..1.000", "", "as 1000");
        row("8", "", "65.536", "as 65536");
        row("1.5e3", "a=[1.5*n]; f=1.125", "0.125*n", "[2250] 1500 1.125");
    }
    void refusesACountWithAPoint() {
        QFETCH(QString, global);
        QFETCH(QString, given);
        QFETCH(QString, bytes);
        QFETCH(QString, words);
        Subject subject("int* a, int n, float f", line + "if (i < n) a[i] = 0;", global, given);
        subject.setup.bytes = bytes.toStdString();
        const QString outcome = outcomeOf([&] { return subject.plan(), subject.values(); });
        QVERIFY2(outcome.contains(words), qPrintable(outcome));
    }

    void readsDataFiles_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* title, const char* type, const char* name, const QByteArray& contents,
                            const char* result) {
            QTest::newRow(title) << type << name << contents << result;
        };
        row("npy", "float", "a.npy", npy("<f4", "2,", "0000803f000020c0"), "1 -2.5");
        row("npy by another name", "short", "a.bin", npy(">i2", "2,", "0001fffe"), "1 -2");
        row("Fortran's order", "uchar", "a.npy", npy("|u1", "2, 3", "010402050306", true), "1 2 3 4 5 6");
        row("three axes", "uchar", "a.npy", npy("|u1", "2, 2, 2", "0004020601050307", true),
            "0 1 2 3 4 5 6 7");
        row("rows of three", "char3", "a.npy", npy("|i1", "2, 3", "010203040506"), "1 2 3 0 4 5 6 0");
        row("complex", "float2", "a.npy", npy("<c8", "", "0000803f00000040"), "1 2");
        row("doubles for floats", "float", "a.npy", npy("<f8", "1,", "000000000000f03f"),
            "holds doubles of 8 bytes, but a takes floats of 4 bytes. Save the array as float32.");
        row("integers for floats", "float", "a.npy", npy("<i4", "1,", "01000000"), "holds ints of 4 bytes");
        row("a sign", "uchar", "a.npy", npy("|i1", "1,", "ff"),
            "has -1 as its number 1, which the type uchar cannot hold.");
        row("cut short", "float", "a.npy", npy("<f4", "3,", "0000803f"),
            "promises 12 bytes of data, but 4 follow.");
        row("objects", "float", "a.npy", npy("|O", "1,", "00"), "NumPy's type |O, which");
        row("lines", "float", "a.txt", "# gains\n1.5\n\n-2e1\nnan", "1.5 -20 nan");
        row("no ending", "int", "graph", "3\n10 20\n", "3 10 20");
        row("text called raw", "int", "a.bin", "1 2 3 4\n", "1 2 3 4");
        row("a heading", "float2", "a.csv", "\xEF\xBB\xBFx,y\r\n1.5,2\r\n\"3\",4,\r\n", "1.5 2 3 4");
        row("decimal commas", "float", "a.csv", "1,5;2\n3;4,25\n", "1.5 2 3 4.25");
        row("decimal commas and tabs", "float", "a.txt", "1,5\t2,5\n", "1.5 2.5");
        row("a printed list", "float", "a.txt", "[[1.f, 2],\n [3, 4]]", "1 2 3 4");
        row("UTF-16", "int", "a.txt",
            QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom).encode(u"7\r\n8\r\n"),
            "7 8");
        row("every bit", "ulong", "a.txt", "18446744073709551615 0x10", "18446744073709551615 16");
        row("one number or two", "float", "a.csv", "1,5\n2,25\n", "\"2,25\", which may be one number or two");
        row("pairs", "int", "a.csv", "1,5\n2,25\n", "1 5 2 25");
        row("thousands", "int", "a.csv", "512\n1,024\n", "by line 2 a comma or a point may part thousands");
        row("thousands and decimals", "float", "a.csv", "1.024;2,5\n",
            "by line 1 a comma or a point may part thousands");
        row("a gap", "float", "a.csv", "1,2,3\n4,,6\n", "line 2 has an empty field");
        row("a word", "float", "a.txt", "1\n2\nn/a\n", "\"n/a\" in line 3 is not a number");
        row("a spreadsheet's error", "float", "a.csv", "#DIV/0!,2\n3,4\n",
            "\"#DIV/0!\" in line 1 is not a number");
        row("a spreadsheet's gap", "float", "a.csv", "# x, y\n1,2\n3,#N/A\n",
            "\"#N/A\" in line 3 is not a number");
        row("a fraction", "int", "a.txt", "1 2.5", "has 2.5 as its number 2");
        row("prose for characters", "char", "a.txt", "A b", "65 32 98");
        row("printable raw floats", "float", "a.dat", "335B", "45.3");
        row("half an element", "float2", "a.txt", "1 2 3", "3 numbers, which is no whole number of float2s");
    }
    void readsDataFiles() {
        QFETCH(QString, type);
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QFETCH(QString, result);
        const QString outcome = numbersFrom({type + "* a", "a[0];", "1"}, name, contents);
        QVERIFY2(outcome.endsWith('.') ? outcome.contains(result) && result.size() > 15 : outcome == result,
                 qPrintable(outcome));
    }

    void refusesAFileTooShortForTheLaunch_data() {
        for (const char* column : {"body", "global", "given"})
            QTest::addColumn<QString>(column);
        QTest::addColumn<int>("needed");
        const auto row = [](const char* name, const QString& body, const char* global, const char* given,
                            int needed) { QTest::newRow(name) << body << global << given << needed; };
        row("one each", line + "v = a[i];", "64", "n=1", 64);
        row("a range that was rounded up", line + "if (i < n) v = a[i];", "64", "n=50", 50);
        row("a row each", line + "for (int j = 0; j < n; j++) v += a[i * n + j];", "64", "n=3", 192);
        row("a filter", "for (int j = -n; j <= n; ++j) v += a[j + n];", "64", "n=4", 9);
        row("one for two", line + "v = a[i / 2] + a[i % n];", "64", "n=4", 32);
        row("a stencil",
            plane + "for (int d = -1; d < 2; d++) if (y + d >= 0 && y + d < 4) v += a[(y + d) * n + x];",
            "8x4", "n=8", 32);
        row("a clamped stencil", plane + "v = a[min(y + 1, 3) * n + clamp(x + 1, 0, n - 1)];", "8x4", "n=8",
            32);
        row("backwards", line + "v = a[n - 1 - i];", "64", "n=100", 100);
        row("behind the data", line + "if (b[i] > 0) v = a[i];", "64", "n=1", 64);
        row("through a function", line + "v = fetch(a, i);", "64", "n=1", 64);
        row("a table", line + "v = a[b[i]] + a[1];", "64", "n=1", 2);
    }
    void refusesAFileTooShortForTheLaunch() {
        QFETCH(QString, body);
        QFETCH(QString, global);
        QFETCH(QString, given);
        QFETCH(int, needed);
        const Subject subject("short* a, int* b, int n", body, global, given);
        QCOMPARE(numbersFrom(subject, "a.raw", QByteArray(2 * needed, 0)),
                 QString("0 ").repeated(needed).trimmed());
        const QString refusal = numbersFrom(subject, "a.raw", QByteArray(2 * needed - 2, 0));
        QVERIFY2(refusal.contains(
                     QString("short[%1], but the launch needs short[%2]").arg(needed - 1).arg(needed)),
                 qPrintable(refusal));
    }

    void namesAnUnknownKeyOfASetup() {
        const auto read = [](const std::string& members) {
            return outcomeOf([&] {
                return QString::fromStdString(
                    kernelSetupFromJson(R"({"format":"clgauge-kernel","version":1,)" + members + '}').global);
            });
        };
        QCOMPARE(read(R"("global":4096)"), "4096");
        for (const auto& [members, meant] :
             std::map<std::string, QString>{{R"("args":[])", "\"arguments\""},
                                            {R"("build-options":"")", "\"build_options\""},
                                            {R"("defines":[{"name":"A","value":["1"]}])", "\"values\""}})
            QVERIFY2(read(members).contains(meant), qPrintable(read(members)));
    }

    void opensASetupWithTheNamesThatPoclGave() {
        const KernelSetup setup =
            kernelSetupFromJson(R"({"format":"clgauge-kernel","version":1,"bytes":"4*_cl_length",)"
                                R"("arguments":[{"name":"_cl_step","value":"[_cl_length]:@_cl_.bin"}]})");
        QCOMPARE(toString(setup.arguments.at(0)), "step=[length]:@_cl_.bin");
        QCOMPARE(setup.bytes, "4*length");
    }

    void givesAWorkerNoFileButAHeader() {
        const Sandbox folder;
        folder.write("notes.txt", "private");
        folder.write("a.h", "");
        KernelHeaders headers({.file = folder.path("k.cl").toStdString(), .source = "#include NAME"});
        QVERIFY(!headers.provide("notes.txt", "k.cl"));
        QVERIFY(headers.provide("a.h", "k.cl"));
        QCOMPARE(headers.headers().size(), 1U);
    }
};

QTEST_GUILESS_MAIN(KernelArgumentsTest)

} // namespace kernel_arguments_test

#include "kernel_arguments_test.moc"
