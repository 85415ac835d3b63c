// Makes the n-th call of each entry point in use fail, crash, hang or answer nonsense. By default a slice of
// the sweep runs. CLGAUGE_SWEEP=1/1 runs all of it, and CLGAUGE_SWEEP=2/5 the second of five equal parts.

#include "support/linux/fault_checks.h"
#include "worker/opencl/api.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>
#include <deque>
#include <map>

namespace fault_sweep_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

struct Scenario {
    QString script;
    QStringList arguments;
};

const QByteArray imageKernels =
    "#define AT (int4)(get_global_id(0), get_global_id(1), 0, 0)\n"
    "kernel void flat(read_only image3d_t in, sampler_t how, write_only image2d_t out) {\n"
    "    write_imagef(out, (AT).xy, read_imagef(in, how, AT));\n"
    "}\n"
    "#ifdef LAYERS\n"
    "kernel void layered(sampler_t how, write_only image2d_t out, write_only image2d_array_t all) {\n"
    "    write_imagef(out, (AT).xy, 1);\n"
    "    write_imagef(all, AT, 1);\n"
    "}\n"
    "#endif\n";

/// Between them they reach every entry point. Each is swept for those that no earlier one reaches.
const std::vector<Scenario> scenarios{
    {"", {"run", "--benchmark", "memory.write", "--local-size", "4", "--queue", "multi:2"}},
    {"", {"run", "--benchmark", "transfer.to-device"}},
    {"", {"run", "--benchmark", "memory.image", "--local-size", "4x4"}},
    {"use clover", {"run", "--benchmark", "memory.image", "--local-size", "4x4"}},
    // PoCL itself exits when it is asked for an on-device queue, and cannot compile a kernel with a pipe.
    {"on clCreateCommandQueue* about on-device: fail -35\non clBuildProgram about write_pipe: skip\n"
     "CL_DEVICE_EXTENSIONS cl_khr_create_command_queue",
     {"doctor"}},
    {"", {"kernel", "example:saxpy", "--global", "256", "--local-size", "64"}},
    {"use rocm", {"kernel", "example:saxpy", "--global", "256", "--local-size", "64"}},
    {"", {"kernel", "images.cl", "-DLAYERS", "--name", "layered", "--global", "8x8", "--local-size", "4x4"}},
    {"use clover",
     {"kernel", "images.cl", "--global", "8x8", "--local-size", "4x4", "--arg", "image3d_t rgba_float[8x8x2]",
      "--arg", "sampler_t:nearest", "--arg", "write_only image2d_t rgba_float"}},
};

/// A command that the driver drops is given this duration, by which it can be told in any result.
constexpr Nanoseconds droppedDuration = std::chrono::milliseconds(3);

struct Injection {
    const Scenario* scenario;
    QString call;
    QString condition;
    QString action;

    QString rule() const { return QString("on %1 %2: %3").arg(call, condition, action); }
};

class Attempt {
public:
    Attempt(const Scenario& scenario, const QString& rule)
        : driver(sandbox_.addFakeDriver(scenario.script + "\nuse small-memory\n" + rule)) {
        sandbox_.write("images.cl", imageKernels);
        process = sandbox_.start(scenario.arguments + QStringList{"--json", "--deadline",
                                                                  rule.endsWith("hang") ? patience : "60"});
    }

private:
    Sandbox sandbox_;

public:
    FakeDriver driver;
    std::unique_ptr<QProcess> process;
};

std::map<QString, int> callsMadeBy(const Scenario& scenario) {
    const Attempt attempt(scenario, "trace");
    const Outcome outcome = finish(*attempt.process);
    if (outcome.status != 0)
        throw std::runtime_error("The run without a fault failed:" + describe(outcome.document()));
    std::map<QString, int> counts;
    for (const QString& entry : attempt.driver.entries()) {
        if (entry.startsWith("call "))
            ++counts[entry.mid(5)];
    }
    return counts;
}

std::vector<Injection> wholeSweep() {
    QRandomGenerator random(1);
    std::vector<Injection> all;
    QSet<QString> swept;
    for (const Scenario& scenario : scenarios) {
        for (const auto& [call, count] : callsMadeBy(scenario)) {
            if (swept.contains(call))
                continue;
            swept.insert(call);
            QStringList actions{"fail -5", random.bounded(2) == 0 ? "crash" : "abort", "hang",
                                "skip; take 3"};
            if (call.endsWith("Info") || call.endsWith("IDs"))
                actions << "garbage";
            for (const QString& action : actions) {
                // How often a call is made varies with the load, so the seed picks a share of the count.
                const int once = 1 + static_cast<int>(random.generateDouble() * count);
                const int onwards = 2 + static_cast<int>(random.generateDouble() * (count - 1));
                all.push_back({&scenario, call, "from 1", action});
                all.push_back({&scenario, call, QString("call %1 once").arg(once), action});
                all.push_back({&scenario, call, QString("from %1").arg(onwards), action});
            }
        }
    }
    // A worker keeps its context until it ends.
    swept.insert("clReleaseContext");
    // Only wgmma needs it, and no driver without a GPU compiles that.
    swept.insert("clCreateProgramWithBinary");
#define EXPECT_SWEPT(name, ...)                                                                              \
    if (!swept.contains(#name))                                                                              \
        throw std::runtime_error("No scenario reaches " #name);
    CLGAUGE_ENTRY_POINTS(EXPECT_SWEPT)
#undef EXPECT_SWEPT
    std::shuffle(all.begin(), all.end(), random);
    return all;
}

/// Empty where clgauge behaved.
std::string complaintAbout(const Injection& injection, const Attempt& attempt) {
    const Outcome outcome = finish(*attempt.process);
    if (outcome.status != 0 && outcome.status != 1 && outcome.status != 3)
        return "It ended with status " + std::to_string(outcome.status) + ": " +
               outcome.messages.toStdString();
    // Reading the document also checks that only ok results have figures.
    const Run run = outcome.document();
    const auto anyResult = [&](const auto& condition) {
        return std::any_of(run.results.begin(), run.results.end(), condition);
    };
    if (run.plan && !anyResult([](const Result& result) { return result.headline; }))
        return "The case has no result.";
    if (anyResult([](const Result& result) { return result.status != Status::Ok && result.reason.empty(); }))
        return "A result has no reason." + describe(run);
    // With a user's kernel the driver is not the first suspect, so a refusal is only the result's reason.
    const bool refusalNamed = run.plan && run.plan->kernel && anyResult([](const Result& result) {
                                  return result.reason.find("CL_") != std::string::npos;
                              });
    if (outcome.status != 0 && run.findings.empty() && !refusalNamed)
        return "Something went wrong, and no finding says what." + describe(run);

    const bool fatal = QStringList{"crash", "abort", "hang"}.contains(injection.action);
    const bool named = std::any_of(run.findings.begin(), run.findings.end(), [&](const Finding& finding) {
        return finding.kind == (injection.action == "hang" ? "driver-hung" : "driver-crashed") &&
               // The loader makes these calls of its own accord, inside clGetPlatformIDs.
               (finding.call == injection.call.toStdString() || finding.call == "clGetPlatformIDs");
    });
    if (fatal && attempt.driver.count("fault " + injection.call) > 0 && !named)
        return "No finding names the call." + describe(run);
    // A call that does nothing can wreck the driver's own state, and the loader believes any platform count.
    const bool survivable =
        !fatal && !injection.action.startsWith("skip") && injection.call != "clGetPlatformIDs";
    if (survivable && (hasFinding(run, "driver-crashed") || hasFinding(run, "driver-hung")))
        return "An error or a bad answer took the worker down." + describe(run);

    const bool countsDroppedWork = anyResult([](const Result& result) {
        return result.value &&
               std::any_of(result.events.begin(), result.events.end(),
                           [](const Event& event) { return event.ended - event.started == droppedDuration; });
    });
    const bool neverLaunches = injection.call == "clEnqueueNDRangeKernel" && injection.condition == "from 1";
    if (countsDroppedWork ||
        (neverLaunches && anyResult([](const Result& result) { return result.value.has_value(); })))
        return "There is a figure for work that was not done." + describe(run);
    return {};
}

} // namespace

class FaultSweepTest : public QObject {
    Q_OBJECT

private slots:
    void endsByItselfWithValidJsonAndNoFalseFigure() {
        const QStringList part = qEnvironmentVariable("CLGAUGE_SWEEP", "1/30").split('/');
        const std::vector<Injection> all = wholeSweep();
        std::deque<std::pair<Injection, std::unique_ptr<Attempt>>> running;
        std::string complaints;
        int judged = 0;
        int struck = 0;
        const auto judgeOldest = [&] {
            const auto& [injection, attempt] = running.front();
            if (const std::string complaint = complaintAbout(injection, *attempt); !complaint.empty())
                complaints += "\n" + injection.rule().toStdString() + "\n" + complaint;
            ++judged;
            struck += attempt->driver.count("fault " + injection.call) > 0 ? 1 : 0;
            running.pop_front();
        };
        // Several at a time, because a hang only waits.
        for (auto index = part.at(0).toULongLong() - 1; index < all.size();
             index += part.at(1).toULongLong()) {
            running.emplace_back(all[index],
                                 std::make_unique<Attempt>(*all[index].scenario, all[index].rule()));
            if (running.size() == 3)
                judgeOldest();
        }
        while (!running.empty())
            judgeOldest();
        qInfo("Ran %d of %zu injections, of which %d struck.", judged, all.size(), struck);
        QVERIFY(struck > 0);
        if (!complaints.empty())
            std::puts(complaints.c_str());
        QVERIFY(complaints.empty());
    }
};

QTEST_GUILESS_MAIN(FaultSweepTest)

} // namespace fault_sweep_test

#include "fault_sweep_test.moc"
