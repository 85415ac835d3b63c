#include "report/sections/slowdown_section.h"

#include "text/lists.h"

#include <utility>

namespace clgauge::doc {
namespace {

Section openQuestions(const SlowdownCheck& check, Text title) {
    Section section = sectionWith(listOf(mapped(check.doubts, &OpenQuestion::reason)), std::move(title));
    std::vector<std::string> advice;
    for (const OpenQuestion& doubt : check.doubts)
        addOnce(advice, doubt.advice);
    for (const std::string& sentence : advice)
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

} // namespace clgauge::doc
