#pragma once

#include "model/json/history_json.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// A run is written case by case to NAME.journal, which is locked meanwhile, and at its end to NAME.json.
namespace clgauge {

inline constexpr std::string_view journalEnding = ".journal";

std::filesystem::path journalOf(std::filesystem::path runFile);

/// An open file, and an attempt at its lock.
class JournalLock {
public:
    enum class Mode { Existing, Create };

    JournalLock(const std::filesystem::path& path, Mode mode);
    ~JournalLock();
    JournalLock(const JournalLock&) = delete;
    JournalLock& operator=(const JournalLock&) = delete;

    /// Negative, and one of libuv's errors, if it could not be opened.
    int file() const { return file_; }
    /// Whether somebody else is writing or recovering it.
    bool taken() const { return taken_; }

private:
    int file_;
    bool taken_;
};

/// Saves one run whole, as it proceeds. Trouble with the disk never ends a run, so nothing here throws.
class Journal {
public:
    using Partial = std::vector<std::shared_ptr<const Result>>;

    explicit Journal(std::filesystem::path runFile);

    /// Returns once what is new in the run is on the disk. A device's results and the findings may only have
    /// been added to, in any place, and a result may have gained rounds or failed in one. `partial` takes the
    /// place of what the last call gave.
    void save(const Run& run, const Partial& partial = {});

    /// Replaces the journal by the run file.
    void finish(const Run& run);

    /// Why the run is not being saved, or has not been; otherwise empty.
    const std::string& problem() const { return problem_; }

private:
    /// Tells one state of a result from a later one.
    using Revision = std::tuple<std::size_t, std::optional<double>, bool>;

    static Revision revisionOf(const Result& result);
    void begin(const Run& run);
    void append(const Run& run, const Partial& partial, bool last);
    JournalStep gainOf(const Run& run);
    void writeTail(const std::string& lasting, const std::string& passing);
    void check(int result) const;

    std::filesystem::path runFile_;
    std::optional<JournalLock> lock_;
    std::map<std::string, std::vector<Revision>> savedResults_; ///< Of each device.
    Partial savedPartial_;
    std::int64_t lastingBytes_ = 0; ///< The line of the partial results comes after these.
    std::vector<Finding> savedFindings_;
    std::vector<Host> savedHosts_;
    std::vector<Benchmark> savedBenchmarks_;
    std::string problem_;
};

/// One that it makes is private. Throws InputError.
void makeFolderOf(const std::filesystem::path& file);

/// Writes the run file, and only then removes its journal. Throws InputError.
void replaceJournal(const std::filesystem::path& runFile, const Run& run);

} // namespace clgauge
