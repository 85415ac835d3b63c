#pragma once

#include "kernel/search/strategy.h"
#include "model/result.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace clgauge {

/// What a search of one kernel has screened so far, and what follows: the time to beat, the combinations to
/// try next, and the finalists. A launch whose output is in doubt is often the fastest, and must lead
/// nothing.
class SearchStandings {
public:
    /// Marks results as the end of a run would.
    using Judge = std::function<void(std::vector<Result>&)>;
    using Combinations = std::map<std::size_t, std::vector<Result>>;

    struct Entry {
        std::size_t combination = 0;
        const Result* result = nullptr;
    };

    /// The set-up must outlive it. Throws InputError.
    SearchStandings(const KernelSetup& setup, std::vector<std::size_t> valid, Judge judge);

    void add(std::size_t combination, std::vector<Result> results);
    const Combinations& screened() const { return screened_; }
    std::size_t total() const { return valid_.size(); }
    bool isValid(std::size_t combination) const;

    /// In microseconds.
    std::optional<double> timeToBeat() const { return best_; }

    /// Fewer only where no more are left. Those that are never added come up again later.
    std::vector<std::size_t> next(std::size_t count);

    /// The best first, all as far to be trusted as that, and none of them hopeless.
    std::vector<Entry> finalists(std::size_t most) const;

    /// Null unless it was screened at that size and has a figure.
    const Result* find(std::size_t combination, const LocalSize& size) const;

    /// Whether one of its results is a time that counts, as far as is known.
    bool isTrusted(const Result& result) const;

private:
    std::vector<Result> judged() const;
    void observe(std::size_t combination, const std::vector<Result>& results);
    void review();

    const KernelSetup& setup_;
    std::vector<std::size_t> valid_;
    Judge judge_;
    Combinations screened_;
    std::set<std::size_t> doubtedAnswers_;
    std::size_t reviewed_ = 0; ///< How many were screened at the last review.
    std::optional<SearchStrategy> strategy_;
    std::optional<double> best_;
};

} // namespace clgauge
