#include "supervisor/jobs/partial_results.h"

#include <utility>

namespace clgauge {

void PartialResults::update(Result result) {
    drop(result.localSize);
    if (!result.value)
        return;
    // The case's headline says how it ended, so that no comparison or gate takes a part for the whole.
    result.headline = false;
    result.marks.push_back(Mark::Partial);
    results_.push_back(std::make_shared<const Result>(std::move(result)));
}

void PartialResults::settle(const Result& finished) {
    if (!finished.headline || finished.status == Status::Ok || finished.status == Status::Wrong)
        drop(finished.localSize);
}

void PartialResults::drop(const LocalSize& size) {
    std::erase_if(results_, [&](const auto& result) { return result->localSize == size; });
}

} // namespace clgauge
