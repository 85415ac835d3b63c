#include "support/linux/fault_checks.h"

#include "model/json/run_json.h"
#include "model/names.h"

#include <QDir>
#include <QFile>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace clgauge::test {

Run keptRun(const Sandbox& sandbox) {
    const QString folder = "home/.local/share/clgauge/history/";
    const QStringList files = QDir(sandbox.path(folder)).entryList({"[0-9]*.json"});
    if (files.size() != 1)
        throw std::runtime_error(fmt::format("The history holds {} runs.", files.size()));
    return runFromJson(sandbox.read(folder + files.front()).toStdString());
}

std::string describe(const Run& run) {
    std::string text;
    for (const Finding& finding : run.findings)
        text += fmt::format("\n  {}: {}", finding.kind, finding.message);
    for (const Result& result : run.results) {
        if (result.headline)
            text += fmt::format("\n  {} {}: {} {} {}", result.benchmark, toString(result.queue),
                                nameOf(result.status), result.value.value_or(0), result.reason);
    }
    return text;
}

const Result& headlineOf(const Run& run, std::string_view benchmark, QueueMode queue, std::size_t device) {
    for (const Result& result : run.results) {
        if (result.headline && result.benchmark == benchmark && result.queue == queue &&
            result.device == run.devices.at(device).id)
            return result;
    }
    throw std::runtime_error(fmt::format("No headline of {} in:{}", benchmark, describe(run)));
}

QString statusOf(const Run& run, std::string_view benchmark, QueueMode queue, std::size_t device) {
    return QString::fromStdString(std::string(nameOf(headlineOf(run, benchmark, queue, device).status)));
}

const Finding& findingOf(const Run& run, std::string_view kind) {
    for (const Finding& finding : run.findings) {
        if (finding.kind == kind)
            return finding;
    }
    throw std::runtime_error(fmt::format("No finding {} in:{}", kind, describe(run)));
}

bool hasFinding(const Run& run, std::string_view kind) {
    return std::any_of(run.findings.begin(), run.findings.end(),
                       [&](const Finding& finding) { return finding.kind == kind; });
}

bool isAlive(qint64 process) {
    QFile status(QString("/proc/%1/status").arg(process));
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains("zombie");
}

QStringList deviceNames(const Run& run) {
    QStringList names;
    for (const Device& device : run.devices)
        names.append(QString::fromStdString(device.name));
    return names;
}

std::string missingFrom(const std::string& text, const QStringList& parts) {
    for (const QString& part : parts) {
        if (text.find(part.toStdString()) == std::string::npos)
            return fmt::format("\"{}\" is not in: {}", part.toStdString(), text);
    }
    return {};
}

} // namespace clgauge::test
