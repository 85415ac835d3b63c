#include "kernel/search/standings.h"

#include "rules/trust.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

// Of a few launches, other work can only have slowed some.
double fastestLaunchOf(const Result& result) {
    return result.samples.empty() ? result.value.value()
                                  : std::ranges::min(result.samples, {}, &Sample::value).value;
}

} // namespace

SearchStandings::SearchStandings(const KernelSetup& setup, std::vector<std::size_t> valid, Judge judge)
    : setup_(setup), valid_(std::move(valid)), judge_(std::move(judge)) {
    review();
}

bool SearchStandings::isValid(std::size_t combination) const {
    return std::ranges::binary_search(valid_, combination);
}

void SearchStandings::add(std::size_t combination, std::vector<Result> results) {
    observe(combination, screened_[combination] = std::move(results));
}

bool SearchStandings::isTrusted(const Result& result) const {
    return result.value && !outputInDoubt(result) && !hasMark(result, Mark::BeyondKernelLimit) &&
           !doubtedAnswers_.contains(result.answer);
}

void SearchStandings::observe(std::size_t combination, const std::vector<Result>& results) {
    std::optional<double> time;
    for (const Result& result : results) {
        if (!isTrusted(result))
            continue;
        time = std::min(fastestLaunchOf(result), time.value_or(HUGE_VAL));
        best_ = std::min(*result.value, best_.value_or(HUGE_VAL));
    }
    strategy_->observe(combination, time);
}

std::vector<Result> SearchStandings::judged() const {
    std::vector<Result> all;
    for (const auto& [combination, results] : screened_)
        all.insert(all.end(), results.begin(), results.end());
    if (!all.empty())
        judge_(all);
    return all;
}

// Which output is the usual one shows only as the search goes on, so it starts over from what is known.
void SearchStandings::review() {
    const std::vector<Result> marked = judged();
    std::set<std::size_t> trusted;
    doubtedAnswers_.clear();
    auto verdict = marked.begin();
    for (const auto& [combination, results] : screened_) {
        for (const Result& result : results) {
            (!verdict->value || outputInDoubt(*verdict) ? doubtedAnswers_ : trusted).insert(result.answer);
            ++verdict;
        }
    }
    std::erase_if(doubtedAnswers_,
                  [&](std::size_t answer) { return trusted.empty() || trusted.contains(answer); });
    reviewed_ = screened_.size();
    best_.reset();
    strategy_.emplace(setup_.defines, valid_, setup_.seed + (std::uint64_t{reviewed_} << 32U));
    for (const auto& [combination, results] : screened_)
        observe(combination, results);
}

std::vector<std::size_t> SearchStandings::next(std::size_t count) {
    if (screened_.size() == valid_.size())
        return {};
    if (screened_.size() > 2 * reviewed_)
        review();
    if (std::vector<std::size_t> proposed = strategy_->propose(count); !proposed.empty())
        return proposed;
    review();
    return strategy_->propose(count);
}

std::vector<SearchStandings::Entry> SearchStandings::finalists(std::size_t most) const {
    constexpr double hopeless = 3;
    struct Ranked {
        Trust trust;
        double time;
        Entry entry;
    };
    const std::vector<Result> marked = judged();
    std::vector<Ranked> ranked;
    auto verdict = marked.begin();
    for (const auto& [combination, results] : screened_) {
        for (const Result& result : results) {
            if (verdict->value)
                ranked.push_back({std::min(trustOf(*verdict), Trust::Partial),
                                  fastestLaunchOf(result),
                                  {combination, &result}});
            ++verdict;
        }
    }
    std::ranges::stable_sort(ranked, [](const Ranked& a, const Ranked& b) {
        return a.trust != b.trust ? a.trust > b.trust : a.time < b.time;
    });
    // The sizes of one combination must not crowd out all others.
    const std::size_t mostOfOne = std::max<std::size_t>(most / std::max<std::size_t>(screened_.size(), 1), 2);
    std::map<std::size_t, std::size_t> counts;
    std::vector<Entry> chosen;
    for (const Ranked& one : ranked) {
        if (chosen.size() == most || one.trust != ranked.front().trust ||
            one.time > hopeless * ranked.front().time)
            break;
        if (++counts[one.entry.combination] <= mostOfOne)
            chosen.push_back(one.entry);
    }
    return chosen;
}

const Result* SearchStandings::find(std::size_t combination, const LocalSize& size) const {
    const auto found = screened_.find(combination);
    return found == screened_.end() ? nullptr : firstWhere(found->second, [&](const Result& result) {
        return result.value && result.localSize == size;
    });
}

} // namespace clgauge
