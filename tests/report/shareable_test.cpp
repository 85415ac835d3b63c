#include "analysis/compare/comparison.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/shareable_setup.h"
#include "model/json/run_json.h"
#include "model/spec/property_table.h"
#include "report/export.h"
#include "report/sharing/shareable_findings.h"
#include "store/reference_runs.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"
#include "text/digest.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <algorithm>
#include <memory>
#include <utility>

namespace shareable_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const std::string uuid = "0a1b2c3d-1111-2222-3333-4e5f60718293";

QString fromUtf8(const std::string& text) {
    return QString::fromStdString(text);
}

/// What each format makes of the run, alone and in a comparison.
QString everyExportOf(const Run& run, Disclosure disclosure = {}) {
    const auto whole = std::make_shared<const Run>(run);
    const std::vector sources{sourceOf(whole, "a.json"), sourceOf(whole, "b.json")};
    const Comparison comparison = shareable(compare(sources, everyDevice(sources)), disclosure);
    std::string all;
    for (const ExportFormat& format : exportFormats()) {
        all += format.render(shareable(run, disclosure));
        if (format.renderComparison != nullptr)
            all += format.renderComparison(comparison, Shown::Everything);
    }
    return fromUtf8(all);
}

QString around(const QString& text, const QString& word) {
    const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
    return at < 0 ? QString() : text.mid(std::max<qsizetype>(at - 80, 0), 160);
}

/// The paths of the texts that hold the word, without indices.
void collect(const QJsonValue& value, const QString& path, const QString& word, QStringList& paths) {
    if (value.toString().contains(word) && !paths.contains(path))
        paths << path;
    for (const auto& item : value.toArray())
        collect(item, path, word, paths);
    const QJsonObject members = value.toObject();
    for (const QString& key : members.keys())
        collect(members.value(key), path + '/' + key, word, paths);
}

/// A run as the first release wrote it, with "canary" wherever others' words and folders got in.
Run runFullOfSecrets() {
    Run run = runOfOwnKernel();
    run.environment.loader = "/opt/canary/libOpenCL.so.1";
    run.drivers[0].library = R"(C:\Canary Works\cl.dll)";
    run.drivers[0].origin = "~/canary vendors/sample.icd";
    run.drivers[0].log = "canary printed";
    run.drivers[1].problem = "The library cannot be loaded: canary dir/lib.so: undefined symbol: canary.";
    run.hosts = {{.label = "far", .problem = "far cannot be reached: canary-bastion 10.1.2.3."}};
    Properties& properties = run.devices[0].properties;
    for (const char* name :
         {"CL_DEVICE_UUID_KHR", "CL_DRIVER_UUID_KHR", "CL_DEVICE_LUID_KHR", "CL_DEVICE_TAG_NEW"})
        properties[name] = {std::string("canary")};
    properties["CL_DEVICE_MAX_SAMPLERS"] = {std::string("canary")};
    properties["CL_DEVICE_VENDOR"] = {std::string("Sample, built in /srv/my canary")};
    properties["CL_DEVICE_PROFILE"] = {"Board GPU-" + uuid + " canary"};
    run.devices[0].kernelProblem = "The kernel did not compile: clBuildProgram gave CL_BUILD_PROGRAM_FAILURE "
                                   "(-11). The compiler said \"canary\".";
    run.devices[0].claims = {{"queue", "Queue", "yes", "Refused, and the driver said \"canary\"."}};

    KernelPlan& kernel = *run.plan->kernel;
    kernel.setup.file = "canary/blur.cl";
    kernel.setup.source += "// sourcemark\n";
    kernel.setup.options =
        R"(-cl-mad-enable -I canary -include "/a canary/x.h" -DAT=canary/x -D B=sourcemark+1)";
    kernel.setup.includeFolders = {"canary"};
    kernel.setup.defines = {{"TILE", {"sourcemark * 2", "16"}}, {"DATA", {"\"/canary\""}}};
    kernel.arguments = kernel.setup.arguments = {{"out", "@canary/out.bin"}};
    kernel.digests["header canary/tile.h"] = "0123456789abcdef";
    kernel.builds[0].kernels.push_back({{"sourcemark"}});
    kernel.builds[1].problem =
        "The source did not build. The first error is my canary/a.h:1:1: error: sourcemark.";
    kernel.builds[1].log = "my canary/a.h:1:1: error: no 'sourcemark'\nIn /tmp/canary.cl";
    for (Result& result : run.results) {
        if (!result.headline)
            result.parameters[std::string(definesParameter)] = "TILE=sourcemark * 2";
    }
    run.results.push_back(failedResult(run, gpuId, "memory.read", Status::Failed, run.hosts[0].problem));
    run.results.push_back(failedResult(run, cpuId, "memory.read", Status::Failed, kernel.builds[1].problem));
    run.findings = {{.kind = "kernel-prints", .message = "It prints.", .device = gpuId, .details = "canary"},
                    {.kind = "kernel-depends-on-defines",
                     .message = "With TILE=sourcemark * 2 and local size 8, it differs."},
                    {.kind = "host-unreachable",
                     .message = run.hosts[0].problem,
                     .advice = "Try \"ssh canary@far\".",
                     .details = "canary"},
                    {.kind = "duplicate-driver",
                     .message = run.drivers[0].origin + ": Twice.",
                     .driver = run.drivers[0].library},
                    {.kind = "oclgrind-found", .message = "canary/blur.cl:2:3: error: no 'sourcemark'"},
                    {.kind = "run-failed", .message = "clgauge could not go on with this run. canary"},
                    {.kind = "from-a-later-release", .message = "canary", .advice = "canary"}};
    return run;
}

} // namespace

class ShareableTest : public QObject {
    Q_OBJECT

private slots:
    void noFormatHoldsASecret() {
        const QString all = everyExportOf(runFullOfSecrets());
        for (const QString& secret :
             {QString("canary"), QString("sourcemark"), QString("10.1.2.3"), fromUtf8(uuid)})
            QCOMPARE(around(all, secret), "");
    }

    void askingForTheSourceAddsNothingElse() {
        const Run run = runFullOfSecrets();
        QCOMPARE(around(everyExportOf(run, {.source = true}), "canary"), "");
        const KernelPlan kernel = *shareable(run, {.source = true}).plan->kernel;
        QCOMPARE(kernel.setup.source, run.plan->kernel->setup.source);
        QCOMPARE(fromUtf8(kernel.builds[1].log), "a.h:1:1: error: no 'sourcemark'");
        QVERIFY(kernel.setup.defines[0] == run.plan->kernel->setup.defines[0]);
        for (const ExportFormat& format : exportFormats())
            QCOMPARE(fromUtf8(format.render(shareable(run, {.source = true}))).contains("// sourcemark"),
                     format.showsSource);
    }

    // A field that joins this list has been let in on purpose.
    void onlyListedFieldsPassAsTheyAre() {
        QStringList paths;
        const Run shared = shareable(runMarkedWith("/canary/"));
        collect(QJsonDocument::fromJson(QByteArray::fromStdString(toJson(shared))).object(), {}, "canary",
                paths);
        QStringList listed =
            QString(
                // What the user typed.
                "/name /note /hosts/label /drivers/host /devices/host /plan/kernel/arguments/value "
                "/plan/kernel/setup/arguments/value /plan/kernel/setup/bytes /plan/kernel/setup/flops "
                "/plan/kernel/setup/global /plan/kernel/setup/ops "
                // The kernel's signature.
                "/plan/kernel/setup/name /plan/kernel/setup/arguments/name /plan/kernel/arguments/name "
                "/plan/kernel/builds/kernels/name /plan/kernel/builds/kernels/parameters/name "
                "/plan/kernel/builds/kernels/parameters/type "
                // clgauge's own ids and titles.
                "/environment/clgauge /environment/started /benchmarks/id /benchmarks/title /benchmarks/unit "
                "/benchmarks/axis/title /benchmarks/axis/unit /devices/id /devices/claims/id "
                "/devices/claims/title "
                "/findings/device /plan/benchmarks /plan/devices /plan/kernel/builds/device "
                "/results/benchmark "
                "/results/device /results/unit /verdicts/device /verdicts/message")
                .split(' ');
        paths.sort();
        listed.sort();
        QCOMPARE(paths, listed);
    }

    void aPropertyOfIdentityStaysOutUntilItIsListed() {
        Run run = listedRun();
        for (const PropertyEntry& entry : deviceProperties())
            run.devices[0].properties[std::string(entry.name)] = {std::uint64_t{1}};
        const Properties shared = shareable(run).devices[0].properties;
        QStringList missing;
        for (const auto& property : run.devices[0].properties) {
            if (!shared.contains(property.first))
                missing << fromUtf8(property.first);
        }
        QCOMPARE(missing.join(' '),
                 "CL_DEVICE_LUID_KHR CL_DEVICE_LUID_VALID_KHR CL_DEVICE_UUID_KHR CL_DRIVER_UUID_KHR");

        run.devices[0].properties["CL_DEVICE_UUID_KHR"] = {uuid};
        QCOMPARE(textOf(shareable(run, {.hardwareIds = true}).devices[0].properties, "CL_DEVICE_UUID_KHR"),
                 uuid);
    }

    void realRunsKeepAllThatWasMeasured() {
        for (const char* word : {"reference:h100", "reference:cpu"}) {
            Run run = openRun(word);
            std::erase_if(run.results, [](const Result& result) {
                return result.reason.find("The compiler said") != std::string::npos;
            });
            Run shared = shareable(run);
            QVERIFY(!std::exchange(shared.devices.at(0).peaks, {}).empty());
            QVERIFY(shared.devices == run.devices);
            QVERIFY(shared.platforms == run.platforms);
            QVERIFY(shared.benchmarks == run.benchmarks);
            QVERIFY(shared.plan == run.plan);
            QVERIFY(shared.results == run.results);
            for (std::size_t index = 0; index < run.findings.size(); ++index)
                QCOMPARE(fromUtf8(shared.findings[index].message), fromUtf8(run.findings[index].message));
        }
    }

    void anExportOpensAndExportsAlike() {
        for (const Disclosure disclosure : {Disclosure{}, Disclosure{.source = true}}) {
            const Run shared = shareable(runFullOfSecrets(), disclosure);
            QCOMPARE(fromUtf8(toJson(shareable(runFromJson(toJson(shared)), disclosure))),
                     fromUtf8(toJson(shared)));
        }
    }

    void digestsStandInForWhatIsLeftOut() {
        const Run earlier = runOfOwnKernel();
        QCOMPARE(shareable(earlier).plan->kernel->digests["source"],
                 textDigestOf(earlier.plan->kernel->setup.source));
        const Run shared = shareable(runFullOfSecrets());
        const KernelPlan& kernel = *shared.plan->kernel;
        QVERIFY(kernel.digests.contains("header tile.h"));
        QCOMPARE(textOf(shared.results[0].parameters, definesParameter), combinationName(kernel.setup, 0));
        QVERIFY(shareableOptions("-DA=x/y") != shareableOptions("-DA=x/z"));
    }

    void keepsPlainOptions_data() {
        QTest::addColumn<bool>("kept");
        for (const char* options : {"-cl-std=CL2.0 -w -Werror", "-DN=16 -D T=float4 -DFAST",
                                    "-DE=1.5e-3f -DM=0xFFu", "-DN=(1<<20) -DW={1,2}"})
            QTest::newRow(options) << true;
        for (const char* options : {"-DA=a+b", "-DA=a/b", "-D A=\"b\"", "-isystem acme", "-s C:\\acme",
                                    "-cl-x=/acme", "-D/acme", "-DA=../1"})
            QTest::newRow(options) << false;
    }

    void keepsPlainOptions() {
        QFETCH(bool, kept);
        QCOMPARE(shareableOptions(QTest::currentDataTag()) == QTest::currentDataTag(), kept);
    }

    void keepsItsOwnWords_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("kept");
        const auto row = [](const char* kind, const QString& message, const QString& kept = {}) {
            QTest::newRow(qPrintable(message)) << kind << message << (kept.isEmpty() ? message : kept);
        };
        row("wrong-result", "RX 470/480 @ 1 GHz on far, cl.dll (1.2.3): It gave 2 GB/s, or 1/42. So: no.");
        row("kernel-invalid-size", "Local size 256 is too large for kernel \"copy\". Use 128.");
        row("platform-empty", "The platform \"RX 470/480 @ 1 GHz\" has no devices.");
        row("queue-refused", "clX gave CL_Y (-1), and the driver said \"a\" b\". So it goes.",
            "clX gave CL_Y (-1), and the driver said […]");
        row("device-unusable",
            "cl.dll (1.2.3): It cannot be used: clCreateContext gave CL_Y (-1). It tries again.");
        row("driver-unloadable", "cl.dll: It cannot be loaded: a b/c.so: No such file or directory.",
            "cl.dll: It cannot be loaded: No such file or directory […]");
        row("bad-registration", "~/canary vendors/sample.icd: The file names no library.",
            "sample.icd: The file names no library.");
        row("host-unreachable", "far cannot be reached: Connection refused.");
        row("launcher-failed", "far cannot be used: ssh ended without starting the worker (exit status 1).");
        row("launcher-failed",
            "far cannot be used: ssh ended without starting the worker (exit status 1): Hi.",
            "far cannot be used: ended without starting the worker […]");
        row("device-file-denied", "This user may not open /dev/dri/renderD128, so it lists no device.");
        row("host-lost", "The link to far was lost: Ask ann. Or bob.", "The link to far was lost […]");
        row("host-lost", "far is gone since far: ann", "far is gone since far […]");
        row("duplicate-device", "They are one, by " + fromUtf8(uuid) + ".", "They are one, […]");
        row("oclgrind-found",
            "a b/k.cl:3:5: error: Invalid write of size 4 in global memory, by work-item (1,0,0)",
            "k.cl:3:5: error: Invalid write of size 4 in global memory, by work-item (1,0,0)");
    }

    void keepsItsOwnWords() {
        QFETCH(QString, kind);
        QFETCH(QString, message);
        QFETCH(QString, kept);
        Run run = runFullOfSecrets();
        run.devices[0].name = "RX 470/480 @ 1 GHz";
        const Finding finding{.kind = kind.toStdString(), .message = message.toStdString()};
        QCOMPARE(fromUtf8(shareable(finding, wordsOf(run)).message), kept);
    }
};

QTEST_GUILESS_MAIN(ShareableTest)

} // namespace shareable_test

#include "shareable_test.moc"
