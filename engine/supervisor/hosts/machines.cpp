#include "supervisor/hosts/machines.h"

#include "supervisor/hosts/remote_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace clgauge {
namespace {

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
    std::vector<std::string> words;
    bool inWord = false;
    char quote = '\0';
    for (std::size_t at = 0; at < launcher.size(); ++at) {
        const char character = launcher[at];
        if (quote == '\0' && trimmed({&character, 1}).empty()) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();
        // Before anything else a backslash is itself, as in a Windows path.
        const std::string_view escapable = quote == '\0' ? "\"' " : quote == '"' ? "\"" : "";
        if (character == '\\' && at + 1 < launcher.size() &&
            escapable.find(launcher[at + 1]) != std::string_view::npos)
            words.back() += launcher[++at];
        else if (quote == '\0' ? character == '"' || character == '\'' : character == quote)
            quote = quote == '\0' ? character : '\0';
        else
            words.back() += character;
    }
    if (quote != '\0')
        throw InputError(fmt::format("The launcher has a {} that is never closed.", quote));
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

} // namespace clgauge
