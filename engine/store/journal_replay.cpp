#include "store/journal_replay.h"

#include "model/json/consistency.h"
#include "model/json/document_kind.h"
#include "model/json/history_json.h"
#include "model/json/run_json.h"
#include "store/run_file.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <tuple>
#include <utility>

namespace clgauge {
namespace {

// It holds all of a run that fitInRunFile() has yet to see.
constexpr std::uintmax_t largestJournal = std::uintmax_t{4} * largestRunFile;

/// A device, a benchmark and a queue mode have one headline.
using HeadlineKey = std::tuple<std::string, std::string, std::string>;

class JournalReplay {
public:
    explicit JournalReplay(Run opening) : run_(std::move(opening)) {
        for (Result& result : std::exchange(run_.results, {}))
            add(std::move(result));
    }

    void apply(std::string_view line) {
        // Only the last line can have been torn by the crash.
        damaged_ += torn_ ? 1 : 0;
        JournalStep step;
        try {
            step = journalStepFromLine(line);
            torn_ = false;
        } catch (const InputError&) {
            torn_ = true;
            return;
        }
        run_.environment.elapsed = step.elapsed;
        if (!step.hosts.empty())
            run_.hosts = std::move(step.hosts);
        if (!step.benchmarks.empty())
            run_.benchmarks = std::move(step.benchmarks);
        for (Result& result : step.revised)
            revise(std::move(result));
        for (Result& result : step.results)
            add(std::move(result));
        run_.findings.insert(run_.findings.end(), step.findings.begin(), step.findings.end());
        partial_ = std::move(step.partial);
        ended_ = step.last;
    }

    void addPartialResults() {
        for (Result& result : std::exchange(partial_, {}))
            add(std::move(result));
    }

    void markInterruption() {
        if (ended_ && damaged_ == 0)
            return;
        // A user's kernel has its outputs compared only at the run's end.
        for (Result& result : run_.results) {
            if (result.value && isUserKernel(run_, result.benchmark) && !hasMark(result, Mark::Partial))
                result.marks.push_back(Mark::Partial);
        }
        const Plan plan = run_.plan.value_or(Plan{});
        const std::vector<Case> cases = casesOf(plan, run_.benchmarks);
        for (const std::string& device : plan.devices) {
            for (const Case& job : cases) {
                if (!headlines_.contains({device, job.benchmark, toString(job.queue)}))
                    add({.device = device,
                         .benchmark = job.benchmark,
                         .queue = job.queue,
                         .headline = true,
                         .status = Status::Cancelled,
                         .reason = "The run was interrupted.",
                         .unit = findBenchmark(run_, job.benchmark)->unit});
            }
        }
        run_.findings.push_back(
            {.kind = std::string(runInterrupted),
             .severity = Severity::Error,
             .message =
                 "This run was interrupted: clgauge or the machine went down before its end. " +
                 (damaged_ == 0 ? std::string("Every case that had finished is here, and what had been "
                                              "sampled of the next is marked as partial.")
                                : fmt::format("Its journal was also damaged, in {} of its lines.", damaged_)),
             .advice = "If the machine froze, the first cancelled case is the one that was running."});
    }

    Run take() {
        checkConsistency(run_);
        fitInRunFile(run_);
        return std::move(run_);
    }

private:
    void add(Result result) {
        run_.results.emplace_back();
        put(std::move(result), run_.results.size() - 1);
    }

    void revise(Result result) {
        const auto identity = [](const Result& one) {
            return std::tie(one.device, one.benchmark, one.queue, one.localSize, one.localSizeChoice,
                            one.parameters);
        };
        const auto earlier = std::ranges::find_if(
            run_.results, [&](const Result& one) { return identity(one) == identity(result); });
        // The line of its first round may be among the damaged ones.
        if (earlier == run_.results.end())
            add(std::move(result));
        else
            put(std::move(result), static_cast<std::size_t>(earlier - run_.results.begin()));
    }

    // A better local size takes the headline from a result that was written before.
    void put(Result result, std::size_t place) {
        if (result.headline) {
            const auto [holder, first] = headlines_.try_emplace(
                HeadlineKey{result.device, result.benchmark, toString(result.queue)}, place);
            if (!first)
                run_.results[std::exchange(holder->second, place)].headline = false;
        }
        run_.results[place] = std::move(result);
    }

    Run run_;
    std::vector<Result> partial_;
    std::map<HeadlineKey, std::size_t> headlines_;
    std::size_t damaged_ = 0;
    bool torn_ = false;
    bool ended_ = false;
};

Run replayJournal(const std::filesystem::path& path, JournalPart part) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > largestJournal)
        throw InputError(fmt::format("it is larger than the limit of {} MiB", largestJournal >> 20U));
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw InputError(std::generic_category().message(errno));
    std::uintmax_t consumed = 0;
    const auto nextLine = [&] {
        std::string line;
        if (std::getline(file, line))
            consumed += line.size() + (file.eof() ? 0 : 1);
        return line;
    };
    checkJournalFormat(nextLine());
    JournalReplay replay(runFromJson(nextLine()));
    while (part != JournalPart::Opening) {
        const std::string line = nextLine();
        if (!file)
            break;
        replay.apply(line);
    }
    // What was read would pass for the whole, and the journal would then be removed. Only libstdc++ tells a
    // failed read from the file's end.
    if (file.bad() || (part == JournalPart::AfterCrash && !error && consumed < size))
        throw InputError("it could not be read to its end");
    replay.addPartialResults();
    if (part == JournalPart::AfterCrash)
        replay.markInterruption();
    return replay.take();
}

} // namespace

Run readJournal(const std::filesystem::path& path, JournalPart part) {
    try {
        return replayJournal(path, part);
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

} // namespace clgauge
