#pragma once

#include "model/run_summary.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The text of the history's own files, which docs/history.md describes. Readers throw InputError.
namespace clgauge {

inline constexpr std::string_view journalFormat = "clgauge-journal";

/// "finished", "stopped" and so on.
std::string_view wordFor(RunEnding ending);

/// What a run has gained since the step before.
struct JournalStep {
    std::chrono::milliseconds elapsed{};
    std::vector<Host> hosts;           ///< All of them, where one has changed.
    std::vector<Benchmark> benchmarks; ///< Likewise: a user's kernel joins them as it is measured.
    std::vector<Result> results;
    std::vector<Result> revised; ///< Earlier results that have gained rounds, whole.
    std::vector<Finding> findings;
    std::vector<Result> partial; ///< Of the cases in hand. Any later step outdates them.
    bool last = false;

    bool operator==(const JournalStep&) const = default;
};

/// The first two lines of a journal: its format, and the run before its first case.
std::string journalOpening(const Run& run);
void checkJournalFormat(std::string_view firstLine);

std::string toLines(JournalStep step);
JournalStep journalStepFromLine(std::string_view line);

/// Tells one state of a file from another.
struct FileStamp {
    std::uint64_t size = 0;
    std::string modified;

    bool operator==(const FileStamp&) const = default;
};

struct StampedSummary {
    FileStamp stamp;
    RunSummary summary;
};

/// By the names of the run files.
using SummaryCache = std::map<std::string, StampedSummary>;

std::string toJson(const SummaryCache& cache);
SummaryCache summaryCacheFromJson(std::string_view json);

/// What the probes found on one device.
struct TriedClaims {
    std::string tried; ///< As Environment::started.
    std::vector<Claim> claims;

    bool operator==(const TriedClaims&) const = default;
};

std::string toJson(const TriedClaims& tried);
TriedClaims triedClaimsFromJson(std::string_view json);

/// What the user has changed. The rest stays as the file has it.
struct RunWording {
    std::optional<std::string> name;
    std::optional<std::string> note;
};

/// Keeps the fields that only a later release knows.
std::string reworded(std::string_view runJson, const RunWording& wording);

} // namespace clgauge
