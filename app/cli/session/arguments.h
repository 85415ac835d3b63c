#pragma once

#include "report/document/document.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge::cli {

enum class ExitStatus {
    Done = 0,
    WentWrong = 1,
    BadUsage = 2,
    NoDevice = 3,
    CannotJudge = 4,
    Interrupted = 130
};

/// The options that only `kernel` has.
struct KernelOptions {
    std::vector<std::string> files;
    std::optional<std::string> name;
    std::optional<std::string> global;
    std::optional<std::string> offset;
    bool pad = false;
    std::vector<std::string> arguments;
    std::vector<std::string> defines;
    std::vector<std::string> includeFolders;
    std::optional<std::string> buildOptions;
    std::optional<std::string> flops;
    std::optional<std::string> operations;
    std::optional<std::string> bytes;
    std::optional<std::string> tolerance;
    std::vector<std::string> expected;
    std::optional<std::string> reference;
    std::optional<std::string> referenceGlobal;
    std::optional<std::string> referenceLocal;
    std::vector<std::string> checks;
    std::optional<std::string> baselineSize;
    std::vector<std::string> savedOutputs;
    std::optional<std::string> saveSetup;
    std::vector<std::string> where;
    std::optional<std::string> seed;
    bool restart = false;
    bool inspect = false;
    bool oclgrind = false;
};

/// The options that only `record` has.
struct RecordOptions {
    std::vector<std::string> command;
    std::optional<std::string> capture;
    bool includeCommand = false;
};

/// The command line as it was typed. Each command judges the values that it uses.
struct Arguments {
    ExitStatus (*command)(const Arguments&) = nullptr;
    std::vector<std::string> words; ///< As they were typed, after the program's name.

    bool json = false;
    bool verbose = false;
    std::optional<std::string> deadline;
    std::vector<std::string> devices;
    std::optional<std::string> filter;

    std::optional<std::string> suite;
    std::vector<std::string> benchmarks;
    std::vector<std::string> queues;
    std::vector<std::string> localSizes;
    std::optional<std::string> duration;
    std::optional<std::string> continued;
    bool noHistory = false;
    KernelOptions kernel;
    RecordOptions record;

    std::vector<std::string> hosts;
    std::vector<std::string> hostFiles;
    std::optional<std::string> launcher;
    std::optional<std::string> parallel;
    std::optional<std::string> remoteWorker;
    bool sendWorker = false;

    std::vector<std::string> runs; ///< What `report` and `compare` read.
    std::optional<std::string> baseline;
    std::optional<std::string> failIfSlower;
    std::optional<std::string> against; ///< The baseline of `run`, or the older file of `kernel`.
    std::optional<std::string> budget;
    bool capabilities = false;
    bool differencesOnly = false;

    std::string input; ///< The error of `explain`, or the file of `kernel`.
    std::vector<std::string> outputs;
    bool includeSource = false;

    doc::Medium medium() const { return verbose ? doc::Medium::VerboseTerminal : doc::Medium::Terminal; }
};

} // namespace clgauge::cli
