#include "model/json/comparison_json.h"

#include "model/json/json_mapping.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge::json {

void fields(auto& visit, SavedComparison::Origin& origin) {
    visit.plain("label", origin.label);
    visit.plain("file", origin.file);
}

void fields(auto& visit, SavedComparison::Column& column) {
    visit.required("run", column.run);
    visit.required("id", column.device);
    visit.required("baseline", column.baseline);
}

namespace {

/// 0.2.1 and older name the runs' files only in "clgauge compare a.json b.json ...".
std::vector<SavedComparison::Origin> originsInCommand(std::string_view command, std::size_t runs) {
    const std::vector<std::string_view> words = split(command.substr(0, command.find('\'')), ' ');
    std::vector<SavedComparison::Origin> origins(runs);
    for (std::size_t run = 0; run < runs && run + 2 < words.size(); ++run) {
        if (words[run + 2] != fmt::format("run-{}.json", run + 1))
            origins[run].file = fileNameIn(words[run + 2]);
    }
    return origins;
}

std::optional<double> limitOfGate(const Json* gate) {
    if (gate == nullptr || memberOf(*gate, "limit_percent") == nullptr)
        return std::nullopt;
    const Json& percent = *memberOf(*gate, "limit_percent");
    if (!percent.is_number() || percent.get<double>() < 0)
        throw Mismatch{"should be a percentage", "/gate/limit_percent"};
    return percent.get<double>() / 100;
}

} // namespace

SavedComparison savedComparisonIn(const Json& document, const std::vector<Run>& runs) {
    SavedComparison saved{.limit = limitOfGate(memberOf(document, "gate"))};
    std::string command;
    const Reader reader{document};
    reader.required("devices", saved.columns);
    reader.plain("differences_only", saved.differencesOnly);
    reader.plain("command", command);
    saved.origins = originsInCommand(command, runs.size());
    reader.plain("sources", saved.origins);
    if (saved.origins.size() != runs.size())
        throw Mismatch{"should have an item for each run", "/sources"};
    if (saved.columns.empty())
        throw Mismatch{"is empty", "/devices"};
    for (std::size_t index = 0; index < saved.columns.size(); ++index) {
        const SavedComparison::Column& column = saved.columns[index];
        if (column.run >= runs.size() || findDevice(runs[column.run], column.device) == nullptr)
            throw Mismatch{"names a device that its runs do not hold", fmt::format("/devices/{}", index)};
        if (column.baseline >= saved.columns.size())
            throw Mismatch{"is out of range", fmt::format("/devices/{}/baseline", index)};
    }
    return saved;
}

} // namespace clgauge::json
