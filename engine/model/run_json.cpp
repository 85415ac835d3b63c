#include "model/run_json.h"

#include "model/consistency.h"
#include "model/json_fields.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

/// Takes one list out of each result while the document is parsed. As JSON values its items would need ten
/// times the memory, and a parser with a filter takes quadratic time over a long list that it keeps.
template <class Item>
class Sieve {
public:
    Sieve(const char* key, std::vector<Item> Result::*member) : key_(key), member_(member) {}

    bool keep(int depth, json::Json::parse_event_t step, const json::Json& parsed) {
        using Step = json::Json::parse_event_t;
        if (step == Step::key && depth == 1)
            inResults_ = parsed == "results";
        else if (inResults_ && step == Step::object_start && depth == 2)
            lists_.emplace_back();
        else if (step == Step::key && depth == 3)
            inList_ = parsed == key_;
        else if (step == Step::object_start && depth == 3)
            inList_ = false; // Not a list, which decoding will say.
        const bool isItem =
            inResults_ && inList_ && step == Step::object_end && depth == 4 && !lists_.empty();
        if (isItem)
            take(parsed);
        return !isItem;
    }

    /// Throws Mismatch for the first bad item: only now, so that a file of a newer version is named as that.
    void putBack(Run& run) {
        if (mismatch_)
            throw json::Mismatch(*mismatch_);
        for (std::size_t index = 0; index < std::min(lists_.size(), run.results.size()); ++index)
            run.results[index].*member_ = std::move(lists_[index]);
    }

private:
    void take(const json::Json& parsed) {
        try {
            json::decode(parsed, lists_.back().emplace_back());
        } catch (json::Mismatch& mismatch) {
            mismatch.path.insert(
                0, fmt::format("/results/{}/{}/{}", lists_.size() - 1, key_, lists_.back().size() - 1));
            mismatch_ = mismatch_.value_or(mismatch);
        }
    }

    const char* key_;
    std::vector<Item> Result::*member_;
    bool inResults_ = false;
    bool inList_ = false;
    std::vector<std::vector<Item>> lists_;
    std::optional<json::Mismatch> mismatch_;
};

} // namespace

std::string toJson(const Run& run) {
    json::Writer writer{{{"format", runFormat}, {"version", runFormatVersion}}};
    json::fields(writer, const_cast<Run&>(run));
    return json::dump(writer.object, 1) + "\n";
}

Run runFromJson(std::string_view text) {
    Sieve samples("samples", &Result::samples);
    Sieve events("events", &Result::events);
    const json::Json document = json::parse(text, [&](int depth, auto step, const json::Json& parsed) {
        return samples.keep(depth, step, parsed) && events.keep(depth, step, parsed);
    });
    if (!document.is_object() || !document.contains("format") || document["format"] != runFormat)
        throw InputError(
            fmt::format("it is JSON, but not a clgauge run: its \"format\" is not \"{}\"", runFormat));
    Run run;
    try {
        int version = 0;
        json::Reader{document}.required("version", version);
        if (version > runFormatVersion)
            throw InputError(fmt::format("it has format version {}, and this clgauge reads up to version {}; "
                                         "a newer clgauge opens it",
                                         version, runFormatVersion));
        if (version < 1)
            throw InputError(fmt::format("it has format version {}, which no clgauge has written", version));
        json::decode(document, run);
        samples.putBack(run);
        events.putBack(run);
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
    checkConsistency(run);
    return run;
}

} // namespace clgauge
