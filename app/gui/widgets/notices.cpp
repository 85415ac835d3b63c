#include "gui/widgets/notices.h"

#include "analysis/health/device_verdicts.h"
#include "analysis/verdicts/run_findings.h"
#include "report/sharing/shareable_findings.h"
#include "rules/result_selection.h"
#include "text/lists.h"
#include "text/unknown_word.h"
#include "wording/run_wording.h"

#include <algorithm>
#include <optional>

namespace clgauge::gui {
namespace {

void addLine(std::string& text, const std::string& label, const std::string& value) {
    if (!value.empty())
        text += (text.empty() ? "" : "\n") + label + value;
}

Notice noticeOf(const Run& run, const Finding& finding, const ShareableWords& words) {
    const Finding shared = shareable(finding, words);
    Notice notice{.severity = knownOr(finding.severity, Severity::Warning),
                  .sentence = finding.message,
                  .advice = finding.advice,
                  .shareable = {shared.message, shared.advice}};
    addLine(notice.details, "Driver: ", finding.driver);
    addLine(notice.details, "Call:   ", finding.call);
    addLine(notice.details, "Error:  ", finding.error);
    addLine(notice.details, notice.details.empty() ? "" : "\n", finding.details);
    for (const Driver& driver : run.drivers) {
        if (!finding.driver.empty() && driver.library == finding.driver &&
            finding.details.find(driver.log) == std::string::npos)
            addLine(notice.details, "\nThe driver's log:\n", driver.log);
    }
    return notice;
}

} // namespace

Notices findingNotices(const Run& run, const std::function<bool(const Finding&)>& wanted) {
    Notices notices;
    std::optional<ShareableWords> words;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        for (const Finding& finding : run.findings) {
            if (knownOr(finding.severity, Severity::Warning) != severity || !wanted(finding))
                continue;
            if (!words)
                words = wordsOf(run);
            notices.push_back(noticeOf(run, finding, *words));
        }
    }
    return notices;
}

Notice noticeOf(const Run& run, const Verdict& verdict) {
    Notice notice{.severity = verdict.severity, .sentence = verdict.sentence, .evidence = verdict.evidence};
    if (const Device* device = findDevice(run, verdict.device);
        device != nullptr && measuredDevices(run).size() > 1)
        notice.sentence = deviceTitle(run, *device) + ": " + verdict.sentence;
    return notice;
}

Notices healthNotices(const Run& run, const Run* fleet) {
    std::vector<DeviceVerdict> verdicts = deviceVerdicts(fleet ? *fleet : run);
    if (fleet && run.plan)
        std::erase_if(verdicts,
                      [&](const DeviceVerdict& one) { return !contains(run.plan->devices, one.device); });
    std::ranges::stable_sort(verdicts, {}, &DeviceVerdict::standing);
    Notices notices;
    if (verdicts.size() > mostVerdictsShown) {
        const Health gravest = verdicts.front().standing;
        notices.push_back({.severity = severityOf(gravest),
                           .sentence = tallyOf(verdicts),
                           .good = gravest == Health::Healthy});
    }
    for (const DeviceVerdict& verdict : verdicts) {
        const std::string named =
            deviceTitle(run, *findDevice(run, verdict.device)) + " · " + verdict.message;
        if (verdicts.size() > mostVerdictsShown) {
            notices.front().evidence.push_back(named);
            if (verdict.standing == Health::Healthy || notices.size() > mostVerdictsShown)
                continue;
        }
        notices.push_back({.severity = severityOf(verdict.standing),
                           .sentence = verdicts.size() > 1 ? named : verdict.message,
                           .good = verdict.standing == Health::Healthy,
                           .evidence = verdict.evidence});
    }
    return notices;
}

Notices resultNotices(const Run& run, const std::vector<Verdict>& verdicts) {
    Notices notices = findingNotices(run, [&](const Finding& finding) { return concernsRun(run, finding); });
    auto place = std::find_if(notices.begin(), notices.end(),
                              [](const Notice& notice) { return notice.severity != Severity::Error; });
    for (const Verdict& verdict : verdicts)
        place = notices.insert(place, noticeOf(run, verdict)) + 1;
    return notices;
}

} // namespace clgauge::gui
