#include "model/result.h"

#include "model/names.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {
namespace {

template <class Value>
const Value* find(const Parameters& parameters, std::string_view name) {
    const auto found = parameters.find(name);
    return found == parameters.end() ? nullptr : std::get_if<Value>(&found->second);
}

struct WordInField {
    std::string_view field;
    int number = 0;
};

std::optional<WordInField> firstUnknownWordOf(const Result& result) {
    std::vector<WordInField> words{{"status", static_cast<int>(result.status)},
                                   {"timer", static_cast<int>(result.timer)},
                                   {"queue mode", result.queue.unknown},
                                   {"choice of local size", static_cast<int>(result.localSizeChoice)}};
    for (const Mark mark : result.marks)
        words.push_back({"mark", static_cast<int>(mark)});
    const WordInField* found = firstWhere(words, [](WordInField word) { return !isKnown(word.number); });
    return found ? std::optional(*found) : std::nullopt;
}

} // namespace

bool hasMark(const Result& result, Mark mark) {
    return contains(result.marks, mark);
}

void withholdIfUnknown(Result& result) {
    const auto word = firstUnknownWordOf(result);
    if (!word || (isKnown(result.status) && result.status != Status::Ok))
        return;
    result.withheld = Withheld{result.status, result.reason, std::exchange(result.value, {}),
                               std::exchange(result.interval, {}), std::exchange(result.rates, {})};
    result.status = static_cast<Status>(word->number);
    result.reason =
        fmt::format("{}{}This clgauge does not know the {} \"{}\", so it gives no figure. A newer one may.",
                    result.reason, result.reason.empty() ? "" : " ", word->field, unknownWord(word->number));
}

Result withoutWithholding(Result result) {
    if (auto withheld = std::exchange(result.withheld, {})) {
        result.status = withheld->status;
        result.reason = std::move(withheld->reason);
        result.value = withheld->value;
        result.interval = withheld->interval;
        result.rates = std::move(withheld->rates);
    }
    return result;
}

bool wentWrong(Status status) {
    return isKnown(status) && status != Status::Ok && status != Status::Skipped &&
           status != Status::Cancelled;
}

std::optional<std::int64_t> numberOf(const Parameters& parameters, std::string_view name) {
    const auto* number = find<std::int64_t>(parameters, name);
    return number ? std::optional(*number) : std::nullopt;
}

std::string textOf(const Parameters& parameters, std::string_view name) {
    const auto* text = find<std::string>(parameters, name);
    return text ? *text : "";
}

} // namespace clgauge
