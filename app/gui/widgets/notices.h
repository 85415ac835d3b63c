#pragma once

#include "analysis/verdicts/verdicts.h"
#include "model/run.h"

#include <functional>
#include <string>
#include <vector>

namespace clgauge::gui {

/// A verdict or a finding, as the window shows either.
struct Notice {
    Severity severity = Severity::Note;
    std::string sentence;
    std::string advice;
    std::string details;   ///< A log. Shown in a fixed-width font.
    bool prominent = true; ///< Otherwise it is only in the whole list.
    /// For the clipboard, where the rest may hold what no export does.
    std::vector<std::string> shareable;
    bool good = false; ///< A note that all is well.
    std::vector<std::string> evidence;

    bool operator==(const Notice&) const = default;
};

using Notices = std::vector<Notice>;

/// The findings that `wanted` picks, the gravest first, each with its driver's log.
Notices findingNotices(const Run& run, const std::function<bool(const Finding&)>& wanted);

/// Names the device where the run measured several.
Notice noticeOf(const Run& run, const Verdict& verdict);

/// The sentence on each device, the gravest first. Of very many devices, their tally leads. `fleet` is the
/// whole run, where this one is a part of it.
Notices healthNotices(const Run& run, const Run* fleet = nullptr);

/// Of the findings that concern the run: errors, then the verdicts, then the others.
Notices resultNotices(const Run& run, const std::vector<Verdict>& verdicts);

} // namespace clgauge::gui
