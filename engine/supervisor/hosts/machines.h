#pragma once

#include "model/run.h"
#include "supervisor/hosts/host_names.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// A program's path on another machine, without the quotes that Windows puts round a copied path. Throws
/// InputError for one that holds what some shell acts on even between quotes.
std::string checkedRemotePath(std::string_view typed);

/// The command that runs the program at a checked path, whether a POSIX shell, cmd or PowerShell reads it.
std::string commandForAnyShell(std::string_view path);

/// How to reach another machine.
struct Machine {
    /// As ssh takes it: an alias, a host name or an address, perhaps after "user@". Empty only beside a
    /// launcher that needs no name.
    std::string name;
    /// Empty for ssh. Otherwise the command that goes before the worker's, with {host} where the name goes.
    std::string launcher;
    /// The worker's path there. Empty to look for clgauge-worker on the PATH.
    std::string worker;
    /// The user's consent to keep a copy of this machine's worker in the cache folder there, and to run that.
    bool sendWorker = false;

    bool operator==(const Machine&) const = default;
};

inline constexpr std::size_t mostInParallel = 64;

/// Gets all of a node's cores, memory and GPUs. "srun --exclusive" reserves them, but gives its task one core
/// and no GPU; an interactive step has all that its job has, however much that is.
inline constexpr std::string_view wholeNodeLauncher =
    "salloc -N1 --exclusive --mem=0 -w {host} srun --interactive";

/// The machine without white space around its fields. Throws InputError, saying what is allowed, for a name
/// that could pass for an option or for shell syntax, for a launcher that cannot be split into words, and
/// for a name without {host} in its launcher or the reverse.
Machine checkedMachine(Machine machine);

/// Checks the machine, and appends it unless the list has it already. Returns whether it did. Throws
/// InputError, also for one beyond mostMachines.
bool addMachine(std::vector<Machine>& machines, const Machine& machine);

/// Each machine's Host::label. A label depends on earlier machines only where they would otherwise share it.
std::vector<std::string> labelsOf(const std::vector<Machine>& machines);

/// Splits a launcher at white space, but not between single or double quotes. No shell is involved, so
/// nothing is expanded. Throws InputError.
std::vector<std::string> launcherWords(std::string_view launcher);

/// Without its folder. Empty for ssh.
std::string launcherProgram(const Machine& machine);

/// What Host::launcher holds.
std::string launcherOutline(const Machine& machine);

/// The command that asks for this plan, with the machines' whole names, launchers and workers' paths: for the
/// user to paste, never for a file. Machines that differ in more than their names get a line each.
std::string commandFor(const Run& run, const Plan& plan, const std::vector<Machine>& machines);

} // namespace clgauge
