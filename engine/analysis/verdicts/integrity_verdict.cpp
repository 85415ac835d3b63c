#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "wording/memory_wording.h"

namespace clgauge {

std::optional<Verdict> integrityVerdict(const Run& run, const Device& device, const RowKey& row) {
    const Result* result = headlineOf(run, device, row);
    if (!result || !result->memory)
        return std::nullopt;
    std::vector<std::string> lines = memoryCheckLines(device, *result->memory);
    return Verdict{.topic = Topic::Memory,
                   .severity = result->memory->badWords > 0 ? Severity::Error : Severity::Note,
                   .sentence = lines.front() + ". " + formatMemoryCheck(*result->memory) + '.',
                   .evidence = {lines.begin() + 1, lines.end()}};
}

} // namespace clgauge
