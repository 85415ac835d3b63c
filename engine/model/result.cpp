#include "model/result.h"

#include <algorithm>

namespace clgauge {
namespace {

template <class Value>
const Value* find(const Parameters& parameters, std::string_view name) {
    const auto found = parameters.find(name);
    return found == parameters.end() ? nullptr : std::get_if<Value>(&found->second);
}

} // namespace

bool hasMark(const Result& result, Mark mark) {
    return std::find(result.marks.begin(), result.marks.end(), mark) != result.marks.end();
}

bool wentWrong(Status status) {
    return status != Status::Ok && status != Status::Skipped && status != Status::Cancelled;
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
