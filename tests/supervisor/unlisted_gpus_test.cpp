#include "report/sharing/shareable_findings.h"
#include "support/linux/fault_checks.h"
#include "system/drivers/unlisted_gpus.h"

#include <QDir>
#include <QFileInfo>
#include <QTest>

#include <sys/stat.h>
#include <unistd.h>

namespace unlisted_gpus_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// A Linux machine's files.
struct SystemFolder {
    Sandbox sandbox;

    void put(const QString& name, const QByteArray& text = {}) const {
        QDir().mkpath(QFileInfo(sandbox.path(name)).path());
        sandbox.write(name, text);
    }

    void addDevice(const QString& address, const QByteArray& vendor, const QByteArray& module,
                   const QByteArray& kind = "0x030000", const QByteArray& device = "0x1234") const {
        const QString folder = "sys/bus/pci/devices/" + address;
        put(folder + "/vendor", vendor + '\n');
        put(folder + "/device", device + '\n');
        put(folder + "/class", kind + '\n');
        put(folder + "/uevent", (module.isEmpty() ? "" : "DRIVER=" + module + '\n') + "PCI_CLASS=30000\n");
    }

    std::vector<Finding> findings(const protocol::FindUnlistedGpus& openCl = {}) const {
        return unlistedGpuFindings(linuxGpus(sandbox.path("").toStdString()), openCl);
    }

    std::string said(const protocol::FindUnlistedGpus& openCl = {}) const {
        std::string text;
        for (const Finding& finding : findings(openCl))
            text += finding.message + ' ' + finding.advice + '\n';
        return text;
    }
};

} // namespace

class UnlistedGpusTest : public QObject {
    Q_OBJECT

private slots:
    void passesOverConsolesAndVirtualDisplays() {
        const SystemFolder system;
        system.addDevice("0000:01:00.0", "0x1a03", "ast");
        system.addDevice("0000:02:00.0", "0x102b", "mgag200");
        system.addDevice("0000:03:00.0", "0x1002", "radeon", "0x030000", "0x515e");
        system.addDevice("0000:04:00.0", "0x1af4", "virtio-pci");
        system.addDevice("0000:05:00.0", "0x15ad", "vmwgfx");
        system.addDevice("0000:06:00.0", "0x10de", "nvidia-nvswitch", "0x068000");
        system.addDevice("0000:07:00.1", "0x10de", "snd_hda_intel", "0x040300");
        QCOMPARE(system.said(), "");
    }

    void followsACardFromNoDriverToListed() {
        const SystemFolder system;
        const auto bind = [&](const char* module) {
            system.addDevice("0000:c1:00.0", "0x10de", module, "0x030200");
        };
        bind("");
        VERIFY_MENTIONS(system.said(), "NVIDIA GPU at 0000:c1:00.0", "No kernel driver");
        bind("nouveau");
        VERIFY_MENTIONS(system.said(), "kernel driver nouveau");
        bind("vfio-pci");
        VERIFY_MENTIONS(system.said(), "reserved for a virtual machine");
        bind("nvidia");
        system.put("dev/nvidiactl");
        system.put("proc/driver/nvidia/gpus/0000:c1:00.0/information",
                   "Model: \t H100\nDevice Minor: \t 3\n");
        VERIFY_MENTIONS(system.said(), "dev/nvidia3 is missing");
        system.put(".dockerenv");
        VERIFY_MENTIONS(system.said(), "container was started without", "--gpus all");
        system.put("dev/nvidia3");
        VERIFY_MENTIONS(system.said(), "No OpenCL driver for it is installed in this container",
                        "nvidia.icd");
        VERIFY_MENTIONS(system.said({.libraries = {"libnvidia-opencl.so.1"}}), "CUDA_VISIBLE_DEVICES");
        for (const char* address : {"0000:c1:00.0", "c1:00.0", ""})
            QCOMPARE(system.said({.listed = {{0x10de, address}}}), "");
    }

    void namesTheDeviceFileThatIsDenied() {
        const SystemFolder system;
        system.addDevice("0000:03:00.0", "0x1002", "amdgpu", "0x120000");
        system.put("sys/bus/pci/devices/0000:03:00.0/drm/renderD129/dev");
        system.put("dev/dri/renderD129");
        QCOMPARE(QProcess::execute("chmod", {"-R", "a+rX", system.sandbox.path("")}), 0);
        QCOMPARE(chmod(qPrintable(system.sandbox.path("dev/dri/renderD129")), 0), 0);
        // Root may open anything.
        const uid_t user = geteuid();
        QCOMPARE(seteuid(user == 0 ? 65534 : user), 0);
        const std::string said = system.said();
        QCOMPARE(seteuid(user), 0);
        VERIFY_MENTIONS(said, "AMD GPU", "may not open", "dri/renderD129");
    }

    void gathersTheCardsThatAJobWasNotGiven() {
        const SystemFolder system;
        system.put("run/.containerenv");
        for (const char* address : {"0000:01:00.0", "0000:02:00.0", "0000:03:00.0"})
            system.addDevice(address, "0x10de", "nvidia");
        const std::vector<Finding> findings = system.findings({.listed = {{0x10de, "0000:01:00.0"}}});
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].severity, Severity::Note);
        VERIFY_MENTIONS(findings[0].message, "0000:02:00.0, nor 1 more");
    }

    void doctorReportsThem() {
        SystemFolder system;
        system.addDevice("0000:c1:00.0", "0x10de", "");
        system.sandbox.setVariable("CLGAUGE_SYSTEM_ROOT", system.sandbox.path(""));
        VERIFY_MENTIONS(
            system.sandbox.run({"doctor"}).output.simplified().toStdString(),
            "No OpenCL driver lists the NVIDIA GPU at 0000:c1:00.0. No kernel driver is bound to it.");
    }

    void explainsWsl() {
        const SystemFolder system;
        system.put("proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
        VERIFY_MENTIONS(system.said(), "WSL without /dev/dxg");
        system.put("dev/dxg");
        VERIFY_MENTIONS(system.said(), "driver for WSL");
        QCOMPARE(system.said({.listed = {{0x8086, ""}}}), "");
    }

    void readsWindowsDevices() {
        const auto ids = [](const std::string& vendor) {
            const std::string start = "PCI\\VEN_" + vendor + "&DEV_2684";
            return std::vector{start + "&SUBSYS_16F310DE&REV_A1", start + "&CC_030000"};
        };
        const SystemGpus system = windowsGpus({{ids("10DE"), "BasicDisplay", false, 1},
                                               {ids("1002"), "amdwddmg", true, 3},
                                               {ids("8086"), "igfxn", false, 0, 2 << 16},
                                               {ids("1414"), "", false, 5}});
        std::vector<Finding> findings = unlistedGpuFindings(system, {});
        QCOMPARE(findings.size(), 3U);
        VERIFY_MENTIONS(findings[0].message, "AMD GPU at 03:00.0", "disabled");
        VERIFY_MENTIONS(findings[1].message, "NVIDIA GPU at 01:00.0", "basic");
        VERIFY_MENTIONS(findings[2].message, "Intel GPU at 00:02.0", "offers no OpenCL");
        QCOMPARE(unlistedGpuFindings(system, {.listed = {{0x8086, "0000:00:02.0"}}}).size(), 2U);
    }

    // What doctor prints has been through the filter for exports.
    void everyCauseSurvivesSharing() {
        for (const GpuSetting setting : {GpuSetting::Linux, GpuSetting::Container, GpuSetting::Wsl,
                                         GpuSetting::WslWithoutGpu, GpuSetting::Windows}) {
            SystemGpus system{setting};
            for (const GpuVendor vendor : {GpuVendor::Nvidia, GpuVendor::Amd, GpuVendor::Intel}) {
                for (int obstacle = 0; obstacle <= static_cast<int>(GpuObstacle::Denied); ++obstacle)
                    system.gpus.push_back(
                        {vendor, "0000:c1:00.0", static_cast<GpuObstacle>(obstacle), "/dev/dri/renderD999"});
            }
            for (const Finding& finding : unlistedGpuFindings(system, {.libraries = {"libigdrcl.so"}})) {
                const Finding shared = shareable(finding, {});
                QCOMPARE(QString::fromStdString(shared.message + shared.advice),
                         QString::fromStdString(finding.message + finding.advice));
            }
        }
    }
};

QTEST_GUILESS_MAIN(UnlistedGpusTest)

} // namespace unlisted_gpus_test

#include "unlisted_gpus_test.moc"
