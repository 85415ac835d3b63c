#pragma once

#include "recording/log/log_reader.h"
#include "supervisor/recording/recorded_program.h"
#include "support/sandbox.h"

#include <algorithm>
#include <string>
#include <vector>

namespace clgauge::test {

/// Everything that a recording's logs yield.
struct RecordedLogs final : logged::Visitor {
    std::vector<logged::Process> processes;
    std::vector<logged::Device> devices;
    std::vector<logged::Queue> queues;
    std::vector<logged::Kernel> kernels;
    std::vector<logged::Command> commands;
    std::vector<logged::HostCall> hostCalls;
    std::vector<logged::Build> builds;
    logged::LogOutcome outcome;
    ProgramEnding ending;

    explicit RecordedLogs(const RecordedProgram& program) : ending(program.ending()) {
        outcome = logged::readLogs(program.logs(), *this);
    }

    void process(const logged::Process& record) override { processes.push_back(record); }
    void device(const logged::Device& record) override { devices.push_back(record); }
    void queue(const logged::Queue& record) override { queues.push_back(record); }
    void kernel(const logged::Kernel& record) override { kernels.push_back(record); }
    void command(const logged::Command& record) override { commands.push_back(record); }
    void hostCall(const logged::HostCall& record) override { hostCalls.push_back(record); }
    void build(const logged::Build& record) override { builds.push_back(record); }

    int count(logged::Completion completion) const {
        return static_cast<int>(
            std::count_if(commands.begin(), commands.end(),
                          [&](const logged::Command& one) { return one.completion == completion; }));
    }

    int launchesOf(const std::string& name) const {
        return static_cast<int>(
            std::count_if(commands.begin(), commands.end(), [&](const logged::Command& one) {
                return one.kind == logged::CommandKind::Kernel && kernels.at(one.kernel).name == name;
            }));
    }

    QString output() const { return QString::fromStdString(ending.totals.output); }
};

inline ProgramRequest requestIn(const Sandbox& sandbox, const QStringList& words) {
    ProgramRequest request{
        .folder = sandbox.path("").toStdString(), .inTerminal = false, .layer = CLGAUGE_LAYER};
    for (const QString& word : words)
        request.words.push_back(word.toStdString());
    for (const QString& name : sandbox.environment().keys())
        request.variables[name.toStdString()] = sandbox.environment().value(name).toStdString();
    return request;
}

inline RecordedLogs recordIn(const Sandbox& sandbox, const QStringList& words) {
    return RecordedLogs(RecordedProgram(requestIn(sandbox, words)));
}

} // namespace clgauge::test
