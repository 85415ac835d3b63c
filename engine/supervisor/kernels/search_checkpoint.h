#pragma once

#include "store/journal.h"
#include "supervisor/kernels/run_answers.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace clgauge {

/// What an unfinished search has measured, in a file that grows by a line for each combination. It only saves
/// time, so trouble with it costs no more than that, and nothing here throws.
class SearchCheckpoint {
public:
    using Combinations = std::map<std::size_t, std::vector<Result>>;

    struct Contents {
        Combinations combinations;
        std::map<std::size_t, protocol::OutputListed> answers; ///< By the numbers that those results have.
    };

    /// `key` stands for all that the results depend on. Nothing is kept without a folder, or while another
    /// process is at the same search. Searches that nobody has gone on with for a month are removed.
    SearchCheckpoint(const std::filesystem::path& folder, const std::string& key, const RunAnswers& answers);
    ~SearchCheckpoint();
    SearchCheckpoint(const SearchCheckpoint&) = delete;
    SearchCheckpoint& operator=(const SearchCheckpoint&) = delete;

    /// As far as the file is whole.
    Contents read() const;

    /// Replaces what the file held, in one step. add() does nothing before this.
    void begin(const Combinations& combinations);
    void add(std::size_t combination, const std::vector<Result>& results);

    /// Once the search is over.
    void remove();

private:
    std::string linesOf(std::size_t combination, const std::vector<Result>& results);

    const RunAnswers& answers_;
    std::filesystem::path file_; ///< Empty where nothing is kept.
    std::filesystem::path lockFile_;
    std::optional<JournalLock> lock_;
    std::ofstream stream_;
    std::set<std::size_t> answersWritten_;
};

} // namespace clgauge
