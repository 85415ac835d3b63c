#include "supervisor/hosts/machines.h"

#include "command_lines/plan_command.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/shell_word.h"
#include "text/split_words.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace clgauge {
namespace {

bool isPlainInPath(char character) {
    return isAlphanumericOr(character, "._-+:@/~");
}

bool needsQuotesInPath(char character) {
    return static_cast<unsigned char>(character) >= 0x80 ||
           std::string_view(" ()'").find(character) != std::string_view::npos;
}

constexpr std::string_view hostMark = "{host}";

void checkLauncher(const Machine& machine) {
    const std::vector<std::string> words = launcherWords(machine.launcher);
    if (words.front().empty() || words.front().find(hostMark) != std::string::npos)
        throw InputError("A launcher starts with a program, as in \"docker exec -i {host}\".");
    const bool marked = machine.launcher.find(hostMark) != std::string::npos;
    if (marked && machine.name.empty())
        throw InputError("The launcher holds {host}, but no machine is named. Name one, or remove {host}.");
    if (!marked && !machine.name.empty())
        throw InputError(
            fmt::format("The launcher holds no {{host}}, so it may lead to another machine than {}. "
                        "Put {{host}} where the name goes, or give no name.",
                        machine.name));
}

} // namespace

std::string checkedRemotePath(std::string_view typed) {
    const bool quoted = typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"');
    const std::string_view path = quoted ? typed.substr(1, typed.size() - 2) : typed;
    const bool allowed = std::ranges::all_of(path, [](char character) {
        return isPlainInPath(character) || needsQuotesInPath(character) || character == '\\';
    });
    // PowerShell takes the curly quotes for straight ones, and a backslash would escape the closing quote.
    const bool endsQuotes = path.find("\xE2\x80\x9C") != std::string_view::npos ||
                            path.find("\xE2\x80\x9D") != std::string_view::npos ||
                            path.find("\xE2\x80\x9E") != std::string_view::npos || path.ends_with('\\');
    if (!allowed || endsQuotes || path.find_first_of("- ('") == 0)
        throw InputError(
            fmt::format("\"{}\" cannot be the worker's path on another machine, where a shell may read it. "
                        "Use one made of letters, digits, spaces and . _ - + : @ / \\ ~ ( ) '",
                        typed));
    return std::string(path);
}

// Double quotes are the only ones that all three know, and PowerShell prints a command that starts with one
// instead of running it. So they open within the word, as in C:"\Program Files\a.exe", which also leaves a
// leading ~/ to the shell. The dots and backslashes of .\a and \\server stay with the letter after them.
std::string commandForAnyShell(std::string_view path) {
    if (std::ranges::none_of(path, needsQuotesInPath))
        return std::string(path);
    const std::size_t lead = path.find_first_not_of(".\\");
    std::size_t open = lead;
    while (isPlainInPath(path[open]))
        ++open;
    if (open == lead)
        open = 0;
    return fmt::format("{}\"{}\"", path.substr(0, open), path.substr(open));
}

Machine checkedMachine(Machine machine) {
    for (std::string* field : {&machine.name, &machine.launcher, &machine.worker})
        *field = std::string(trimmed(*field));
    if (machine.name.empty() && machine.launcher.empty())
        throw InputError("A machine needs a name or a launcher.");
    if (!machine.name.empty())
        machine.name = checkedHostName(machine.name);
    if (!machine.launcher.empty())
        checkLauncher(machine);
    machine.worker = checkedRemotePath(machine.worker);
    if (machine.sendWorker && !machine.worker.empty())
        throw InputError("Either name the worker that is there, or have clgauge send its own, not both.");
    return machine;
}

bool addMachine(std::vector<Machine>& machines, const Machine& machine) {
    Machine checked = checkedMachine(machine);
    if (contains(machines, checked))
        return false;
    if (machines.size() == mostMachines)
        throw InputError(fmt::format("clgauge takes at most {} machines.", mostMachines));
    machines.push_back(std::move(checked));
    return true;
}

std::vector<std::string> labelsOf(const std::vector<Machine>& machines) {
    std::vector<std::string> labels;
    std::set<std::string> taken;
    for (const Machine& machine : machines) {
        const std::string whole = machine.name.empty() ? launcherProgram(machine) : machine.name;
        std::string label = whole.substr(whole.rfind('@') + 1);
        // Behind a gateway, the user can be what tells two machines apart.
        for (int count = 1; label.empty() || !taken.insert(label).second; ++count)
            label = count == 1 ? whole : fmt::format("{} ({})", whole, count);
        labels.push_back(std::move(label));
    }
    return labels;
}

std::vector<std::string> launcherWords(std::string_view launcher) {
    std::vector<std::string> words = splitWords(launcher, "The launcher");
    if (words.empty())
        throw InputError("The launcher is empty. Give a command, such as \"docker exec -i {host}\".");
    return words;
}

std::string launcherProgram(const Machine& machine) {
    return machine.launcher.empty() ? "" : std::string(fileNameIn(launcherWords(machine.launcher).front()));
}

std::string launcherOutline(const Machine& machine) {
    if (machine.launcher.empty())
        return {};
    return launcherProgram(machine) + (machine.name.empty() ? " ..." : " ... {host}");
}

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
        const Machine like{.launcher = machines[index].launcher,
                           .worker = machines[index].worker,
                           .sendWorker = machines[index].sendWorker};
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
        if (line.like.sendWorker)
            commands += " --send-worker";
    }
    return commands;
}

} // namespace clgauge
