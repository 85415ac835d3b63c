#include "supervisor/hosts/machine_command.h"

#include "command_lines/plan_command.h"
#include "text/shell_word.h"

#include <algorithm>
#include <map>
#include <set>

namespace clgauge {

std::string commandFor(const Run& run, const Plan& plan, const std::vector<Machine>& machines) {
    const std::set<std::string> planned(plan.devices.begin(), plan.devices.end());
    std::set<std::string> used;
    for (const Device& device : run.devices) {
        if (planned.contains(device.id))
            used.insert(device.host);
    }

    struct Line {
        Machine like;
        Run view;
    };
    std::vector<Line> lines;
    std::map<std::string, std::size_t> lineOf{{"", 0}};
    const std::vector<std::string> labels = labelsOf(machines);
    for (std::size_t index = 0; index < machines.size(); ++index) {
        if (!used.contains(labels[index]))
            continue;
        const Machine like{.launcher = machines[index].launcher, .worker = machines[index].worker};
        auto line = std::ranges::find(lines, like, &Line::like);
        if (line == lines.end())
            line = lines.insert(line, {like});
        line->view.hosts.push_back({.label = machines[index].name, .launcher = like.launcher});
        lineOf[labels[index]] = static_cast<std::size_t>(line - lines.begin());
    }
    lines.resize(std::max<std::size_t>(lines.size(), 1));
    for (const Device& device : run.devices) {
        if (const auto line = lineOf.find(device.host); line != lineOf.end())
            lines[line->second].view.devices.push_back(
                {.id = device.id, .duplicateOf = device.duplicateOf, .host = device.host});
    }

    std::string commands;
    for (Line& line : lines) {
        line.view.benchmarks = run.benchmarks;
        Plan own = plan;
        std::erase_if(own.devices, [&](const std::string& id) { return !findDevice(line.view, id); });
        commands += (commands.empty() ? "" : "\n") + commandFor(line.view, own);
        if (!line.like.worker.empty())
            commands += " --remote-worker " + shellWord(line.like.worker);
    }
    return commands;
}

} // namespace clgauge
