#include "support/report_runs.h"

#include "model/json/run_json.h"
#include "support/sample_runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace clgauge::test {
namespace {

void addSampleHosts(Run& run, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        const std::string label = "gpu" + std::to_string(index);
        run.hosts.push_back({label, "Linux 6.8.0 x86_64", "Server CPU", "libOpenCL.so.1"});
        run.drivers.push_back({.library = "libsample.so", .origin = "sample.icd", .host = label});
        run.platforms.push_back({.name = run.platforms[0].name, .driver = run.drivers.size() - 1});
        Device device = run.devices[0];
        device.id = "id-" + label;
        device.host = label;
        device.platform = run.platforms.size() - 1;
        device.properties["CL_DRIVER_VERSION"] = {std::string(index == 2 ? "9.9" : "1.2.3")};
        run.devices.push_back(device);
        run.plan->devices.push_back(device.id);
        const double jitter = 1 + 0.001 * static_cast<double>(index % 5);
        run.results.push_back(sampleResult(run, device.id, "compute.fp32", 20000 * jitter));
        run.results.push_back(sampleResult(run, device.id, "memory.read", index == 1 ? 630 : 900 * jitter));
    }
    run.hosts.push_back({.label = "far", .problem = "The connection timed out."});
}

void addOwnKernel(Run& run) {
    run.benchmarks.push_back({"user.blur", 1, "blur", "Your kernel.", "us", true, Suite::OnRequest});
    run.benchmarks.back().traits.group = BenchmarkGroup::User;
    run.benchmarks.back().dimensions = 1;
    run.plan->benchmarks.emplace_back("user.blur");
    KernelPlan& kernel = run.plan->kernel.emplace();
    kernel.setup = {.file = "blur.cl",
                    .source = "kernel void blur(global float* out) { out[0] = TILE; }\n",
                    .options = "-cl-fast-relaxed-math",
                    .defines = {{"TILE", {"8", "16"}}},
                    .kernel = "blur",
                    .global = "1048576",
                    .arguments = {{"out", "zeros"}},
                    .flops = "2*n",
                    .operations = "n",
                    .bytes = "4*n",
                    .queues = {QueueMode::inOrder()},
                    .localSizes = {{LocalSizeChoice::Auto}}};
    kernel.arguments = {{"out", "float[n]:zeros"}};
    const BuiltKernel built{{"blur", 256, 32}, 1, {{"out", "float*", "float", ParameterKind::Global, true}}};
    kernel.builds = {{gpuId, 0, "", "", {built}}, {cpuId, 1, "", "blur.cl:1:1: warning: unused", {built}}};
    for (const std::string& device : {gpuId, cpuId}) {
        for (const bool best : {false, true}) {
            const double time = (device == gpuId ? 10 : 100) * (best ? 1 : 2);
            Result& result = run.results.emplace_back(sampleResult(run, device, "user.blur", time));
            result.parameters = {{std::string(definesParameter), best ? "TILE=16" : "TILE=8"}};
            result.headline = best;
            result.rates = {{"GB/s", 4000 / time}};
            result.answer = 1;
        }
    }
}

/// By way of JSON, so that no text is forgotten.
QJsonValue marked(const QJsonValue& value, const QString& key, const QString& mark) {
    static const QStringList names =
        QString("format queue queues status timer marks kind suite queue_use local_size_choice local_sizes "
                "agreement severity parameter series group role limited_by peak")
            .split(' ');
    static const QStringList ids = QString("id benchmark benchmarks device devices").split(' ');
    if (value.isString() && !names.contains(key))
        return ids.contains(key) ? value.toString() + mark : mark + value.toString();
    if (value.isArray()) {
        QJsonArray items;
        for (const auto& item : value.toArray())
            items.append(marked(item, key, mark));
        return items;
    }
    QJsonObject members = value.toObject();
    for (const QString& member : members.keys())
        members[member] = marked(members.value(member), member, mark);
    return value.isObject() ? members : value;
}

} // namespace

Run runOfHosts(std::size_t count) {
    Run run = listedRun();
    run.plan = Plan{.benchmarks = {"compute.fp32", "memory.read"}};
    addSampleHosts(run, count);
    return run;
}

Run runOfOwnKernel() {
    Run run = listedRun();
    run.plan = Plan{.devices = {gpuId, cpuId}};
    addOwnKernel(run);
    return run;
}

Run runMarkedWith(const std::string& mark) {
    Run run = quickRun();
    run.name = "Name";
    run.note = "Note";
    run.drivers[0].log = "Log";
    run.devices[0].claims = {{"claim", "Claim", "yes", "no", Agreement::Broken}};
    addSampleHosts(run, 3);
    addOwnKernel(run);
    const QJsonObject plain = QJsonDocument::fromJson(QByteArray::fromStdString(toJson(run))).object();
    run = runFromJson(
        QJsonDocument(marked(plain, {}, QString::fromStdString(mark)).toObject()).toJson().toStdString());
    run.findings[0].kind.insert(0, mark);
    return run;
}

} // namespace clgauge::test
