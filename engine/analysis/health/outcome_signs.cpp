#include "analysis/fleet/fleet.h"
#include "analysis/health/examination.h"
#include "rules/cpu_share.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/memory_wording.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

/// "FP32 and Memory read"; empty without any. A user's kernel, or a launch past a kernel's limit, can go
/// wrong on a sound device.
std::string benchmarksEndingIn(const Examination& exam, Status status) {
    std::vector<std::string> titles;
    for (const Result* result : exam.results) {
        if (result->status == status && !result->memory && !isUserKernel(exam.run, result->benchmark) &&
            !hasMark(*result, Mark::BeyondKernelLimit))
            addOnce(titles, benchmarkTitle(exam.run, result->benchmark));
    }
    return formatSome(std::move(titles));
}

const Result* markedHeadline(const Examination& exam, Mark mark) {
    const auto* found = firstWhere(exam.results, [&](const Result* result) {
        return (result->headline || hasMark(*result, Mark::Partial)) && !result->memory &&
               hasMark(*result, mark);
    });
    return found ? *found : nullptr;
}

void examineHindrances(Examination& exam) {
    if (markedHeadline(exam, Mark::Busy))
        exam.hindrances.emplace_back(exam.form == DeviceForm::Virtual
                                         ? "another program or virtual machine was using it"
                                         : "another program was using it");
    const Result* restricted = markedHeadline(exam, Mark::Restricted);
    const bool timed =
        std::ranges::any_of(exam.results, [](const Result* one) { return one->value && !one->memory; });
    if (restricted && restricted->conditions.coresAllowed && restricted->conditions.cores)
        exam.hindrances.push_back(fmt::format("it was allowed only {:.5g} of {}",
                                              *restricted->conditions.coresAllowed,
                                              formatCores(*restricted->conditions.cores)));
    else if (const auto left = coresLeftTo(exam.run, exam.device); left && timed)
        exam.hindrances.push_back("it was allowed only " + formatCores(*left));
    else if (restricted)
        exam.hindrances.emplace_back("it was allowed only some of its cores");
}

} // namespace

void examineOutcomes(Examination& exam) {
    for (const Result* result : exam.results) {
        if (!result->memory)
            continue;
        (result->memory->badWords > 0 ? exam.faults : exam.merits)
            .push_back(formatMemoryCheck(*result->memory));
        for (std::string& line : memoryCheckLines(exam.device, *result->memory))
            exam.evidence.push_back(std::move(line));
    }
    if (const std::string wrong = benchmarksEndingIn(exam, Status::Wrong); !wrong.empty())
        exam.faults.push_back("it gave wrong results in " + wrong);
    if (const std::string crashed = benchmarksEndingIn(exam, Status::Crashed); !crashed.empty())
        exam.faults.push_back("its driver crashed in " + crashed);
    examineHindrances(exam);

    // A short deadline, a lost login or a lack of memory ends a case on a sound device too.
    if (const Host* host = findHost(exam.run, exam.device.host); host && !host->problem.empty())
        exam.doubts.emplace_back("its machine was lost");
    else if (const std::string failed = benchmarksEndingIn(exam, Status::Failed); !failed.empty())
        exam.doubts.push_back(failed + " failed");
    if (const std::string late = benchmarksEndingIn(exam, Status::Timeout); !late.empty())
        exam.doubts.push_back(late + " timed out");
}

} // namespace clgauge
