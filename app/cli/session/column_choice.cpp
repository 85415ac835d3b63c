#include "cli/session/column_choice.h"

#include "rules/result_selection.h"
#include "store/reference_runs.h"
#include "supervisor/jobs/planning.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::cli {
namespace {

std::vector<std::string> devicesOrNone(const Run& run, const std::string& word) {
    try {
        return selectDevices(run, {word});
    } catch (const InputError&) {
        // Another run may have it.
        return {};
    }
}

} // namespace

ColumnChoice::ColumnChoice(const OpenedRuns& opened, std::vector<std::string> runs,
                           const std::vector<std::string>& words)
    : sources_(opened.sources), runs_(std::move(runs)), usual_(opened.picks),
      savedBaseline_(opened.baseline) {
    std::string choices;
    for (const Pick& pick : usual_)
        choices += "\n  " + described(pick);

    std::vector<Pick> named;
    for (const std::string& word : words) {
        const std::vector<Pick> picked = pickedBy(word);
        if (picked.empty())
            throw InputError(fmt::format("Unknown device \"{}\". Give an index, an id or part of a name, "
                                         "after RUN: for one run only:{}",
                                         word, choices));
        named.insert(named.end(), picked.begin(), picked.end());
    }
    const bool forEveryRun = !std::ranges::all_of(words, [this](auto& word) { return namesRun(word); });
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        // Whoever names a reference run wants its device, whatever they choose of their own.
        const bool narrowed =
            (forEveryRun && !namesReference(runs_[source])) ||
            std::ranges::any_of(named, [&](const Pick& pick) { return pick.source == source; });
        for (const Device& device : sources_[source].run->devices) {
            if (contains(narrowed ? named : usual_, Pick{source, device.id}))
                picks_.push_back({source, device.id});
        }
    }
    // A saved comparison has an order of its own.
    if (words.empty())
        picks_ = usual_;
    if (picks_.size() < 2)
        throw InputError(fmt::format("A comparison needs two devices, but there is {}. Add another run, or "
                                     "reference:h100 or reference:cpu.{}",
                                     picks_.empty() ? "none" : "only one",
                                     choices.empty() ? "" : " These runs hold:" + choices));
}

std::optional<std::size_t> ColumnChoice::baseline(const std::optional<std::string>& word) const {
    if (word)
        return columnNamed(*word);
    if (savedBaseline_ && contains(picks_, usual_[*savedBaseline_]))
        return placeIn(picks_, usual_[*savedBaseline_]);
    return std::nullopt;
}

std::size_t ColumnChoice::columnNamed(const std::string& word) const {
    for (std::size_t column = 0; column < picks_.size(); ++column) {
        if (word == columnLetter(column))
            return column;
    }
    const std::vector<Pick> picked = pickedBy(word);
    std::string choices;
    for (std::size_t column = 0; column < picks_.size(); ++column) {
        if (contains(picked, picks_[column]))
            return column;
        choices += fmt::format("\n  {}  {}", columnLetter(column), described(picks_[column]));
    }
    throw InputError(
        fmt::format("Unknown baseline \"{}\". Give a column's letter, a run or a device:{}", word, choices));
}

std::optional<std::string> ColumnChoice::withinRun(const std::string& word, std::size_t source) const {
    for (const std::string& run : {runs_[source], sources_[source].file}) {
        if (!run.empty() && (word == run || word.starts_with(run + ':')))
            return word.substr(std::min(run.size() + 1, word.size()));
    }
    return std::nullopt;
}

bool ColumnChoice::namesRun(const std::string& word) const {
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        if (withinRun(word, source))
            return true;
    }
    return false;
}

std::vector<Pick> ColumnChoice::pickedBy(const std::string& word) const {
    const bool qualified = namesRun(word);
    std::vector<Pick> picked;
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        const std::optional<std::string> device = qualified ? withinRun(word, source) : word;
        const Run& run = *sources_[source].run;
        if (!device)
            continue;
        for (const std::string& id :
             qualified && device->empty() ? selectDevices(run, {}) : devicesOrNone(run, *device))
            picked.push_back({source, id});
    }
    // A device without figures joins only where the word can mean no other.
    if (std::ranges::any_of(picked, [&](const Pick& pick) { return contains(usual_, pick); }))
        std::erase_if(picked, [&](const Pick& pick) { return !contains(usual_, pick); });
    return picked;
}

std::string ColumnChoice::described(const Pick& pick) const {
    const Run& run = *sources_[pick.source].run;
    const Device& device = *findDevice(run, pick.device);
    return fmt::format("{}:{}  {}, id {}", runs_[pick.source], indexOf(run, device), deviceTitle(run, device),
                       device.id);
}

} // namespace clgauge::cli
