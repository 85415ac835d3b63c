// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include "cli/commands/devices.h"
#include "cli/commands/doctor.h"
#include "cli/commands/explain.h"
#include "cli/commands/history.h"
#include "cli/commands/info.h"
#include "cli/commands/kernel.h"
#include "cli/commands/list.h"
#include "cli/commands/record.h"
#include "cli/commands/run.h"
#include "cli/commands/saved_recordings.h"
#include "model/version.h"
#include "report/export.h"
#include "text/figures.h"
#include "text/input_error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace clgauge::cli {
namespace {

constexpr const char* deviceHelp = "An index, an id or part of a name (default: every device)";

// CLI11 reads "[a,b]" as a list and "{}" as an empty one, by rules that change between its versions. A word
// that ends in a NUL, which no real one holds, is neither.
std::string shielded(const std::string& word) {
    return word.ends_with(']') || word.ends_with('}') ? word + '\0' : word;
}

std::string unshielded(std::string word) {
    std::erase(word, '\0');
    return word;
}

/// One command's options.
class Command {
public:
    Command(CLI::App& program, Arguments& arguments, const char* name, const char* help,
            ExitStatus (*function)(const Arguments&))
        : app_(*program.add_subcommand(name, help)), arguments_(arguments) {
        app_.callback([&arguments, function] { arguments.command = function; });
    }

    Command& repeated(const char* name, const char* value, std::vector<std::string>& into,
                      const std::string& help) {
        app_.add_option(name, into, help)->type_name(value)->allow_extra_args(false);
        return *this;
    }

    Command& single(const char* name, const char* value, std::optional<std::string>& into, const char* help) {
        const auto keep = [name, &into](const std::vector<std::string>& given) {
            if (std::adjacent_find(given.begin(), given.end(), std::not_equal_to()) != given.end())
                throw InputError(fmt::format("{} takes one value, but got {}.", name, formatList(given)));
            into = given.front();
        };
        app_.add_option_function<std::vector<std::string>>(name, keep, help)
            ->type_name(value)
            ->option_text(value)
            ->allow_extra_args(false);
        return *this;
    }

    Command& input(const char* name, auto& into, const char* help) {
        app_.add_option(name, into, help)->type_name("")->required();
        return *this;
    }

    Command& flag(const char* name, bool& into, const char* help) {
        app_.add_flag(name, into, help);
        return *this;
    }

    Command& runs() {
        app_.add_option("RUN.json", arguments_.runs,
                        "A file from \"clgauge run -o\" or from the window, reference:h100, reference:cpu, "
                        "or a recording")
            ->type_name("")
            ->required();
        return *this;
    }

    Command& hosts() {
        return repeated("--host", "NAME", arguments_.hosts,
                        "Use this machine's devices, through SSH. Takes ranges, as in node[01-04]")
            .repeated("--host-file", "FILE", arguments_.hostFiles,
                      "A file of such names, or a host file of MPI or a scheduler")
            .single("--launcher", "COMMAND", arguments_.launcher,
                    "Start the worker through this command instead of SSH. {host} stands for each name")
            .single("--remote-worker", "PATH", arguments_.remoteWorker,
                    "Where clgauge-worker is on the other machines")
            .flag("--send-worker", arguments_.sendWorker,
                  "Copy this machine's worker to the others' cache folders, and run that")
            .single("--parallel", "N", arguments_.parallel, "How many machines to use at a time");
    }

    Command& devices() {
        app_.add_option("DEVICE", arguments_.devices, deviceHelp)->type_name("");
        return *this;
    }

    Command& outputFiles() {
        std::vector<std::string> endings;
        for (const ExportFormat& format : exportFormats())
            endings.emplace_back(format.ending);
        return repeated("-o,--output", "FILE", arguments_.outputs,
                        "Write a file. The formats are " + formatList(endings));
    }

    Command& outputs() {
        return outputFiles().flag("--include-source", arguments_.includeSource,
                                  "Put a kernel's source into the files and the JSON");
    }

    Command& verbose() {
        return flag("-v,--verbose", arguments_.verbose, "Also show drivers' logs and findings' details");
    }

    Command& startsWorkers() {
        return flag("--json", arguments_.json, "Print JSON instead of text")
            .single("--deadline", "SECONDS", arguments_.deadline,
                    "How long a driver may stay in one step before it counts as hung")
            .verbose();
    }

    Command& measures() {
        return repeated("--device", "DEVICE", arguments_.devices, deviceHelp)
            .single("--suite", "SUITE", arguments_.suite, "quick (default) or full")
            .repeated("--benchmark", "ID", arguments_.benchmarks,
                      "One from \"clgauge list\". With --suite, in addition to it")
            .repeated("--queue", "MODE", arguments_.queues,
                      "in-order, out-of-order, multi:N or command-buffer")
            .repeated("--local-size", "SIZE", arguments_.localSizes,
                      "auto (default), driver, sweep, or a size such as 64 or 16x16")
            .single("--duration", "SECONDS", arguments_.duration, "Of compute.sustained (default: 60)")
            .flag("--no-history", arguments_.noHistory, "Do not save the run in the history")
            .hosts()
            .outputs()
            .startsWorkers();
    }

private:
    CLI::App& app_;
    Arguments& arguments_;
};

void addCommands(CLI::App& program, Arguments& arguments) {
    Command(program, arguments, "devices", "List the OpenCL devices", devicesCommand).hosts().startsWorkers();
    Command(program, arguments, "info", "Show what a device can do", infoCommand)
        .devices()
        .single("--filter", "TEXT", arguments.filter, "Only the properties that hold these words")
        .hosts()
        .startsWorkers();
    Command(program, arguments, "doctor", "Check the installation and try the drivers' claims", doctorCommand)
        .devices()
        .hosts()
        .startsWorkers();
    Command(program, arguments, "list", "List the benchmarks", listCommand).startsWorkers();
    Command(program, arguments, "run", "Measure", runCommand)
        .single("--against", "RUN", arguments.against,
                "Measure what this run has, and compare: a file, a name in the history, or reference:h100")
        .single("--fail-if-slower", "PERCENT", arguments.failIfSlower,
                "Exit with 1 if slower than that run by more than this, and with 4 if that stays in doubt")
        .single("--budget", "SECONDS", arguments.budget,
                "How long to measure doubtful figures again, on each device (default: 30 with a limit)")
        .single("--continue", "RUN", arguments.continued,
                "Measure what a stopped run has left: a name in the history, or a file")
        .measures();
    KernelOptions& kernel = arguments.kernel;
    Command(program, arguments, "kernel", "Tune and diagnose a kernel of your own", kernelCommand)
        .input("FILE.cl", kernel.files,
               "OpenCL C sources in their order, a set-up from --save-setup, or example:saxpy, example:blur "
               "or example:matmul")
        .single("--global", "SIZE", kernel.global, "The global size, such as 1048576 or 1920x1080")
        .single("--offset", "SIZE", kernel.offset, "The global offset, such as 1x1")
        .flag("--pad", kernel.pad, "Round the global size up to each local size")
        .single("--name", "KERNEL", kernel.name, "Which kernel, where the source has several")
        .repeated("--arg", "NAME=VALUE", kernel.arguments,
                  "An argument, such as a=2.5, x=zeros, 'x=[2*n]:ramp', x=@data.bin or p.gain=2")
        .repeated("-D,--define", "MACRO", kernel.defines, "NAME, NAME=VALUE, or NAME=8,16,32 to try each")
        .repeated("--where", "EXPRESSION", kernel.where, "Try only what meets this, such as 'BX*BY <= 256'")
        .single("--budget", "SECONDS", arguments.budget,
                "Search for this long at most. Repeat the command to go on")
        .single("--seed", "NUMBER", kernel.seed, "Search in another order")
        .flag("--restart", kernel.restart, "Do not resume an earlier search")
        .single("--against", "OLD.cl", arguments.against,
                "Time it in turns with this older version, and compare their outputs")
        .single("--fail-if-slower", "PERCENT", arguments.failIfSlower,
                "With --against: exit with 1 if it is slower by more than this, and 4 if that cannot be told")
        .repeated("-I,--include", "PATH", kernel.includeFolders, "A folder to look for headers in")
        .single("--build-options", "TEXT", kernel.buildOptions,
                "For the compiler, such as -cl-fast-relaxed-math")
        .single("--flops", "COUNT", kernel.flops, "Floating-point operations of one launch, such as '2*n'")
        .single("--ops", "COUNT", kernel.operations, "Other operations of one launch")
        .single("--bytes", "COUNT", kernel.bytes, "Bytes that one launch reads and writes")
        .single("--tolerance", "SHARE", kernel.tolerance,
                "By how much floating-point outputs may differ (default: 1e-4)")
        .repeated("--expect", "NAME=@FILE", kernel.expected, "What an output must hold")
        .single("--reference", "KERNEL", kernel.reference,
                "The kernel whose outputs are right: NAME, FILE.cl or FILE.cl:NAME")
        .single("--reference-global", "SIZE", kernel.referenceGlobal, "Its global size, if it needs its own")
        .single("--reference-local-size", "SIZE", kernel.referenceLocal, "Its local size, likewise")
        .repeated("--check", "NAME=HOW", kernel.checks,
                  "Compare an output by sum, sorted or bytes, or ignore it")
        .single("--baseline-size", "SIZE", kernel.baselineSize,
                "The local size in use now, to set the winner against")
        .repeated("--save-output", "NAME=FILE", kernel.savedOutputs,
                  "Write the winner's output, raw or as .npy")
        .flag("--inspect", kernel.inspect,
              "Only show the limits, the arguments, and whether the sizes are valid")
        .flag("--oclgrind", kernel.oclgrind, "Only run it once under Oclgrind, and show what that finds")
        .single("--save-setup", "FILE", kernel.saveSetup,
                "Save these options as a .json file to give instead of FILE.cl")
        .measures();
    RecordOptions& record = arguments.record;
    Command(program, arguments, "record", "Run a program, and show where its OpenCL time goes", recordCommand)
        .input("COMMAND", record.command, "The program and its arguments, after --")
        .outputFiles()
        .flag("--include-command", record.includeCommand, "Put the program's arguments into the files")
        .single("--capture", "KERNEL[:N]", record.capture,
                "Save that kernel's first or Nth launch, with its data")
        .single("--save-setup", "FILE", kernel.saveSetup,
                "The .json file for that launch, to give to \"clgauge kernel\"")
        .repeated("--local-size", "KERNEL=SIZE", arguments.localSizes,
                  "Launch that kernel with this size, such as blur=32x4 or blur=driver")
        .flag("-v,--verbose", arguments.verbose, "Show every row and column, and the host's calls");
    Command(program, arguments, "compare", "Compare the devices of saved runs, or two recordings",
            compareFiles)
        .runs()
        .repeated("--device", "DEVICE", arguments.devices, "Only these devices (default: every measured one)")
        .single("--baseline", "DEVICE", arguments.baseline, "The device that the others are set against")
        .single("--fail-if-slower", "PERCENT", arguments.failIfSlower,
                "Exit with 1 if the second run is slower by more than this, and with 4 if that is in doubt")
        .flag("--capabilities", arguments.capabilities, "Also show what each device can do")
        .single("--filter", "TEXT", arguments.filter, "Print only the capabilities that hold these words")
        .flag("--differences-only", arguments.differencesOnly, "Leave out what is the same")
        .flag("--json", arguments.json, "Print JSON instead of text")
        .outputs()
        .verbose();
    Command(program, arguments, "report", "Show saved runs or a recording, or write another format",
            reportFiles)
        .runs()
        .outputs()
        .verbose();
    Command(program, arguments, "history", "List the saved runs, and recover those that were killed",
            historyCommand);
    Command(program, arguments, "explain", "Explain an OpenCL error", explainCommand)
        .input("ERROR", arguments.input, "A code such as -54, or a name such as CL_INVALID_VALUE");
}

[[noreturn]] void refuse(CLI::App& program, const std::string& problem) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    std::vector<std::string> unknown = program.remaining(true);
    std::transform(unknown.begin(), unknown.end(), unknown.begin(), unshielded);
    std::vector<std::string> choices;
    if (chosen.empty()) {
        for (const CLI::App* command : program.get_subcommands({}))
            choices.push_back(command->get_name());
        throw InputError(fmt::format("{}. The commands are {}.",
                                     unknown.empty() ? problem : "Unknown command \"" + unknown[0] + '"',
                                     formatList(choices)));
    }
    for (const CLI::Option* option : chosen[0]->get_options())
        choices.push_back(option->get_name());
    throw InputError(fmt::format("{}. \"clgauge {}\" takes {}.",
                                 unknown.empty() ? problem : "Unexpected argument \"" + unknown[0] + '"',
                                 chosen[0]->get_name(), formatList(choices)));
}

/// Takes the recorded program's words away, from "--" or the first that is no option: none of them is ours,
/// however it looks. A stand-in stays for the parser.
std::vector<std::string> takeRecordedCommand(std::vector<std::string>& words, const CLI::App& record) {
    if (words.empty() || words.front() != record.get_name())
        return {};
    std::size_t end = 1;
    while (end < words.size() && words[end] != "--" && words[end].starts_with('-')) {
        const CLI::Option* option = record.get_option_no_throw(words[end]);
        end += option != nullptr && option->get_expected_max() > 0 ? 2 : 1;
    }
    if (end >= words.size())
        return {};
    std::vector<std::string> command(
        words.begin() + static_cast<std::ptrdiff_t>(words[end] == "--" ? end + 1 : end), words.end());
    words.resize(end);
    if (!command.empty())
        words.emplace_back("COMMAND");
    return command;
}

OptionEntry entryOf(const CLI::Option& option) {
    OptionEntry entry{.value = option.get_positional() ? option.get_name(true) : option.get_type_name(),
                      .help = option.get_description(),
                      .repeatable = option.get_expected_max() > 1 && option.get_option_text().empty(),
                      .required = option.get_required()};
    if (option.get_expected_max() == 0)
        entry.value.clear();
    for (const std::string& name : option.get_snames())
        entry.names.push_back("-" + name);
    for (const std::string& name : option.get_lnames())
        entry.names.push_back("--" + name);
    return entry;
}

} // namespace

std::vector<CommandEntry> commandTable() {
    Arguments unused;
    CLI::App program;
    addCommands(program, unused);
    std::vector<CommandEntry> table;
    for (const CLI::App* command : program.get_subcommands({})) {
        table.push_back({command->get_name(), command->get_description()});
        for (const CLI::Option* option : command->get_options())
            table.back().options.push_back(entryOf(*option));
    }
    return table;
}

std::optional<Arguments> parseArguments(std::vector<std::string> words) {
    Arguments arguments{.words = words};
    CLI::App program("Inspects and benchmarks OpenCL devices. Start with \"clgauge run\".", "clgauge");
    program.set_version_flag("--version", fmt::format("clgauge {}", version()));
    program.require_subcommand(1);
    // Otherwise a path that starts with a slash is taken for an option on Windows.
    program.allow_windows_style_options(false);
    program.get_formatter()->column_width(28);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.group("Commands");
    addCommands(program, arguments);
    for (CLI::App* command : program.get_subcommands({})) {
        for (CLI::Option* option : command->get_options())
            option->transform(unshielded);
    }
    const std::vector<std::string> recorded = takeRecordedCommand(words, *program.get_subcommand("record"));
    std::transform(words.begin(), words.end(), words.begin(), shielded);

    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    try {
        std::reverse(words.begin(), words.end());
        program.parse(words);
        arguments.record.command = recorded;
        return arguments;
    } catch (const CLI::CallForVersion& request) {
        std::puts(request.what());
    } catch (const CLI::CallForHelp&) {
        std::fputs(program.help().c_str(), stdout);
    } catch (const CLI::ParseError& error) {
        refuse(program, program.get_subcommands().empty() ? "A command is missing" : error.what());
    }
    return std::nullopt;
}

} // namespace clgauge::cli
