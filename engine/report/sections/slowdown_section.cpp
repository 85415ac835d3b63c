#include "report/sections/slowdown_section.h"

#include "text/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace clgauge::doc {
namespace {

std::vector<std::string> adviceIn(const SlowdownCheck& check) {
    std::vector<std::string> advice;
    for (const OpenQuestion& doubt : check.doubts)
        addOnce(advice, doubt.advice);
    return advice;
}

Section openQuestions(const SlowdownCheck& check, Text title) {
    Section section = sectionWith(listOf(mapped(check.doubts, &OpenQuestion::reason)), std::move(title));
    for (const std::string& sentence : adviceIn(check))
        section.addText(sentence);
    return section;
}

} // namespace

Section slowdownSection(const SlowdownCheck& check) {
    Section all;
    all.add(sectionWith(listOf(check.cautions), words("Left open", Tone::Warning)));
    switch (check.outcome()) {
    case GateOutcome::Passed:
        all.sections.push_back({words(check.headline() + '.', Tone::Good)});
        break;
    case GateOutcome::CannotJudge:
        all.add(openQuestions(check, words(check.headline() + ':', Tone::Warning)));
        break;
    case GateOutcome::Slower:
        all.add(openQuestions(check, words("Not decided", Tone::Warning)));
        all.add(sectionWith(listOf(check.failures), words(check.headline() + ':', Tone::Bad)));
        break;
    }
    return all;
}

Section gateSection(const SlowdownCheck& check) {
    Cards cards;
    const auto addCard = [&](Severity severity, std::string answer, std::vector<std::string> reasons) {
        cards.cards.push_back({.severity = severity,
                               .answer = std::move(answer),
                               .evidence = std::move(reasons),
                               .evidenceTitle = "Reasons",
                               .evidenceOpen = true});
    };
    const GateOutcome outcome = check.outcome();
    if (outcome != GateOutcome::CannotJudge)
        addCard(outcome == GateOutcome::Passed ? Severity::Note : Severity::Error, check.headline() + '.',
                check.failures);
    if (!check.doubts.empty()) {
        addCard(Severity::Warning, outcome == GateOutcome::Slower ? "Not decided." : check.headline() + '.',
                mapped(check.doubts, &OpenQuestion::reason));
        cards.cards.back().remark = fmt::format("{}", fmt::join(adviceIn(check), " "));
    }
    if (!check.cautions.empty())
        addCard(Severity::Note, "Left open.", check.cautions);
    return sectionWith(std::move(cards), words("Speed limit"), "limit");
}

} // namespace clgauge::doc
