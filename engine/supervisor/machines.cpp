#include "supervisor/machines.h"

#include "model/input_error.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <utility>

namespace clgauge {
namespace {

constexpr std::string_view hostMark = "{host}";

bool madeOf(std::string_view text, std::string_view punctuation) {
    return std::all_of(text.begin(), text.end(), [&](char character) {
        return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
               (character >= 'A' && character <= 'Z') ||
               punctuation.find(character) != std::string_view::npos;
    });
}

// ssh and adb hand their arguments to a shell, and a ProxyCommand puts the name into one. So a name holds
// nothing that any shell acts on, and none of its parts can pass for an option.
std::string checkedHostName(std::string_view typed) {
    constexpr std::size_t longest = 255;
    if (typed.size() > longest)
        throw InputError(fmt::format("A machine's name has at most {} characters.", longest));
    std::string name(typed);
    const std::size_t start = name.rfind('@') + 1;
    const bool ipv6 = std::count(name.begin(), name.end(), ':') > 1;
    if (ipv6 && name[start] == '[' && name.back() == ']')
        name.erase(start, 1).pop_back();
    const auto sound = [&](std::string_view part) {
        return !part.empty() && madeOf(part.substr(0, 1), "_:") && madeOf(part, ipv6 ? "._-+:%" : "._-+:");
    };
    const std::vector<std::string_view> parts = split(name, '@');
    if (!std::all_of(parts.begin(), parts.end(), sound))
        throw InputError(
            fmt::format("\"{}\" cannot be a machine's name. A name is made of letters, digits and "
                        ". _ - + : and starts with a letter or a digit, as in gpu1, "
                        "me@gpu1.example.org or 2001:db8::1.",
                        typed));
    return name;
}

void checkLauncher(const Machine& machine) {
    const std::vector<std::string> words = launcherWords(machine.launcher);
    if (words.front().empty() || words.front().find(hostMark) != std::string::npos)
        throw InputError("A launcher starts with a program, as in \"srun -N1 -w {host}\".");
    const bool marked = machine.launcher.find(hostMark) != std::string::npos;
    if (marked && machine.name.empty())
        throw InputError("The launcher holds {host}, but no machine is named. Name one, or remove {host}.");
    if (!marked && !machine.name.empty())
        throw InputError(
            fmt::format("The launcher holds no {{host}}, so it may lead to another machine than {}. "
                        "Put {{host}} where the name goes, or give no name.",
                        machine.name));
}

std::string launcherProgram(const Machine& machine) {
    const std::string program = launcherWords(machine.launcher).front();
    return program.substr(program.find_last_of("/\\") + 1);
}

std::string hostFileText(const std::filesystem::path& path) {
    constexpr std::size_t largest = std::size_t{1} << 20U;
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
        throw InputError("It is a folder.");
    std::string text(largest + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!file.eof())
        throw InputError(file ? "It is larger than the limit of 1 MiB."
                              : std::generic_category().message(errno) + ".");
    text.resize(static_cast<std::size_t>(file.gcount()));
    if (text.find('\0') != std::string::npos)
        throw InputError("It is not UTF-8 text. If it is UTF-16, save it again as UTF-8.");
    return text;
}

std::vector<std::string> hostNamesIn(std::string text) {
    // Files that were joined with cat have a byte-order mark at each seam.
    for (const std::string_view blank : {"\xEF\xBB\xBF", "\xC2\xA0", "\r\n"}) {
        for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at))
            text.replace(at, blank.size(), blank == "\r\n" ? " \n" : std::string(blank.size(), ' '));
    }
    std::replace(text.begin(), text.end(), '\r', '\n');
    std::replace(text.begin(), text.end(), '\t', ' ');
    std::replace(text.begin(), text.end(), ',', ' ');
    std::vector<std::string> names;
    std::set<std::string> seen;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        try {
            for (const std::string_view word : split(line.substr(0, line.find('#')), ' ')) {
                if (!word.empty() && seen.insert(checkedHostName(word)).second)
                    names.push_back(checkedHostName(word));
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("Line {}: {}", number, error.what()));
        }
    }
    if (names.empty())
        throw InputError("It names no machine.");
    if (names.size() > mostMachines)
        throw InputError(fmt::format("It names more machines than the limit of {}.", mostMachines));
    return names;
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
    // Some launchers pass it through a shell and some do not, so no quoting suits them all.
    if (machine.worker.starts_with('-') || !madeOf(machine.worker, "._-+:@/\\~"))
        throw InputError(
            fmt::format("\"{}\" cannot be the worker's path on another machine, where a shell may "
                        "read it. Use one made of letters, digits and . _ - + : @ / \\ ~",
                        machine.worker));
    return machine;
}

bool addMachine(std::vector<Machine>& machines, const Machine& machine) {
    Machine checked = checkedMachine(machine);
    if (std::find(machines.begin(), machines.end(), checked) != machines.end())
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

std::vector<std::string> readHostFile(const std::filesystem::path& path) {
    try {
        return hostNamesIn(hostFileText(path));
    } catch (const InputError& error) {
        const std::u8string name = path.u8string();
        throw InputError(fmt::format("Cannot read machines from \"{}\". {}",
                                     std::string(name.begin(), name.end()), error.what()));
    }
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
        throw InputError("The launcher is empty. Give a command, such as \"srun -N1 -w {host}\".");
    return words;
}

std::string launcherOutline(const Machine& machine) {
    if (machine.launcher.empty())
        return {};
    return launcherProgram(machine) + (machine.name.empty() ? " ..." : " ... {host}");
}

} // namespace clgauge
