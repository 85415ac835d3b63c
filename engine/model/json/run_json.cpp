#include "model/json/run_json.h"

#include "model/json/comparison_json.h"
#include "model/json/consistency.h"
#include "model/json/json_fields.h"
#include "model/json/released_devices.h"
#include "model/json/run_document.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace clgauge {
namespace {

struct ListLimit {
    std::string_view list;
    std::size_t most;
};

// Views search these lists, so they must stay far shorter than the file's size alone would keep them.
constexpr std::array listLimits{
    ListLimit{"results", 1'000'000}, ListLimit{"findings", 100'000}, ListLimit{"devices", 10'000},
    ListLimit{"platforms", 10'000},  ListLimit{"drivers", 10'000},   ListLimit{"hosts", 10'000},
    ListLimit{"benchmarks", 1'000},  ListLimit{"runs", 10'000},
};

void checkListLength(std::string_view list, std::size_t length) {
    for (const ListLimit& limit : listLimits) {
        if (length > limit.most && list == limit.list)
            throw InputError(fmt::format("it has more than the limit of {} {}", limit.most, list));
    }
}

/// Decodes results, and their samples and events, while the document is parsed: as JSON values they would
/// need ten times the memory.
class ResultsReader {
public:
    bool take(std::span<const json::PathStep> path, const json::Json& item) {
        if (path.size() == 2)
            checkListLength(path[0].key, path[1].index + 1);
        if (path.size() < 2 || path[0].key != "results" || !path[1].inList)
            return false;
        if (path.size() == 2) {
            Result& result = append(results_, path, item);
            result.samples = std::exchange(samples_, {});
            result.events = std::exchange(events_, {});
        } else if (path.size() == 4 && path[2].key == "samples") {
            append(samples_, path, item);
        } else if (path.size() == 4 && path[2].key == "events") {
            append(events_, path, item);
        } else {
            return false;
        }
        return true;
    }

    /// Throws Mismatch for the first bad item: only now, so that a file of a newer version is named as that.
    std::vector<Result> results() {
        if (mismatch_)
            throw json::Mismatch(*mismatch_);
        return std::move(results_);
    }

private:
    template <class Item>
    Item& append(std::vector<Item>& items, std::span<const json::PathStep> path, const json::Json& item) {
        // Of a repeated key the last counts, and after a mismatch nothing does.
        if (path.back().index == 0 || mismatch_)
            items.clear();
        Item& added = items.emplace_back();
        try {
            if (!mismatch_)
                json::decode(item, added);
        } catch (const json::Mismatch& mismatch) {
            std::string way;
            for (const json::PathStep& step : path)
                way += '/' + (step.inList ? std::to_string(step.index) : step.key);
            mismatch_ = json::Mismatch{mismatch.problem, way + mismatch.path};
        }
        return added;
    }

    std::vector<Result> results_;
    std::vector<Sample> samples_;
    std::vector<Event> events_;
    std::optional<json::Mismatch> mismatch_;
};

bool hasFormat(const json::Json& document, std::string_view name) {
    const json::Json* format = json::memberOf(document, "format");
    return format != nullptr && *format == json::Json(name);
}

void checkFormatVersion(const json::Json& document, int latest) {
    int version = 0;
    json::Reader{document}.required("version", version);
    if (version > latest)
        throw InputError(fmt::format("it has format version {}, and this clgauge reads up to version {}; "
                                     "a newer clgauge opens it",
                                     version, latest));
    if (version < 1)
        throw InputError(fmt::format("it has format version {}, which no clgauge has written", version));
}

[[noreturn]] void refuseField(const json::Mismatch& mismatch) {
    throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
}

/// Of a document whose results the reader has taken.
Run runIn(const json::Json& document, ResultsReader& reader) {
    if (hasFormat(document, comparisonFormat))
        throw InputError("it is a comparison, not a clgauge run; \"clgauge compare\" opens it");
    if (!hasFormat(document, runFormat))
        throw InputError(
            fmt::format("it is JSON, but not a clgauge run: its \"format\" is not \"{}\"", runFormat));
    Run run;
    try {
        checkFormatVersion(document, runFormatVersion);
        json::decode(document, run);
        run.results = reader.results();
    } catch (const json::Mismatch& mismatch) {
        refuseField(mismatch);
    }
    for (Device& device : run.devices)
        rereadAnswers(device);
    checkConsistency(run);
    return run;
}

/// Decodes the runs in a comparison while it is parsed, each as if it were a file.
class HeldRunsReader {
public:
    bool take(std::span<const json::PathStep> path, const json::Json& item) {
        if (path.size() > 2)
            return results_.take(path.subspan(2), item);
        checkListLength("runs", path[1].index + 1);
        if (path[1].index == 0)
            runs_.clear();
        try {
            if (problem_.empty())
                runs_.push_back(runIn(item, results_));
        } catch (const InputError& error) {
            problem_ = fmt::format("its run number {} is not sound: {}", path[1].index + 1, error.what());
        }
        results_ = {};
        return true;
    }

    /// Throws InputError for the first bad one: only now, as ResultsReader does.
    std::vector<Run> runs() {
        if (!problem_.empty())
            throw InputError(problem_);
        return std::move(runs_);
    }

private:
    ResultsReader results_;
    std::vector<Run> runs_;
    std::string problem_;
};

/// Writes a run as if it had no results.
struct OutlineWriter : json::Writer {
    using Writer::required;
    void required(const char* key, const std::vector<Result>& /*results*/) {
        object[key] = json::Json::array();
    }
};

} // namespace

// Each result becomes text before the next is encoded, for the same reason that they are read one by one.
std::string json::runText(const Run& run, const Json& additions) {
    OutlineWriter writer;
    writer.object = {{"format", runFormat}, {"version", runFormatVersion}};
    writer.object.update(additions);
    fields(writer, const_cast<Run&>(run));
    const std::string outline = dump(writer.object, 1);
    constexpr std::string_view opening = "\n \"results\": [";
    const std::size_t gap = outline.find(opening) + opening.size();

    std::string text = outline.substr(0, gap);
    for (const Result& result : run.results) {
        text += &result == run.results.data() ? "" : ",";
        for (const std::string lines = dump(encode(result), 1);
             const std::string_view line : split(lines, '\n'))
            text.append("\n  ").append(line);
    }
    text.append(run.results.empty() ? "" : "\n ").append(outline, gap).append("\n");
    return text;
}

std::string toJson(const Run& run) {
    return json::runText(run, json::Json::object());
}

Run runFromJson(std::string_view text) {
    ResultsReader reader;
    return runIn(
        json::parse(text, [&](auto path, const json::Json& item) { return reader.take(path, item); }),
        reader);
}

SavedRuns runsFromJson(std::string_view text) {
    ResultsReader own;
    HeldRunsReader held;
    const json::Json document = json::parse(text, [&](auto path, const json::Json& item) {
        if (path.size() > 1 && path[0].key == "runs" && path[1].inList)
            return held.take(path, item);
        return own.take(path, item);
    });
    SavedRuns saved;
    if (!hasFormat(document, comparisonFormat)) {
        saved.runs.push_back(runIn(document, own));
        return saved;
    }
    try {
        checkFormatVersion(document, comparisonFormatVersion);
        saved.runs = held.runs();
        saved.comparison = json::savedComparisonIn(document, saved.runs);
    } catch (const json::Mismatch& mismatch) {
        refuseField(mismatch);
    }
    return saved;
}

} // namespace clgauge
