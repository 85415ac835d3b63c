#include "analysis/compare/opened_runs.h"

#include "analysis/compare/comparison_columns.h"
#include "text/lists.h"

#include <utility>

namespace clgauge {

OpenedRuns openedRuns(SavedRuns saved, std::string_view fileName) {
    OpenedRuns opened{.compared = saved.comparison.has_value()};
    for (std::size_t index = 0; index < saved.runs.size(); ++index) {
        const SavedComparison::Origin origin = saved.comparison
                                                   ? saved.comparison->origins.at(index)
                                                   : SavedComparison::Origin{.file = std::string(fileName)};
        opened.sources.push_back(
            sourceOf(std::make_shared<const Run>(std::move(saved.runs[index])), origin.file));
        if (!origin.label.empty())
            opened.sources.back().label = origin.label;
    }
    if (!saved.comparison) {
        opened.picks = everyDevice(opened.sources);
        return opened;
    }
    const std::vector<SavedComparison::Column>& columns = saved.comparison->columns;
    for (const SavedComparison::Column& column : columns)
        opened.picks.push_back({column.run, column.device});
    if (mapped(comparisonColumns(opened.sources, opened.picks, std::nullopt), &ComparisonColumn::against) !=
        mapped(columns, &SavedComparison::Column::baseline))
        opened.baseline = columns.front().baseline;
    opened.limit = saved.comparison->limit;
    opened.shown = saved.comparison->differencesOnly ? Shown::DifferencesOnly : Shown::Everything;
    return opened;
}

OpenedRuns inOneComparison(std::vector<OpenedRuns> files) {
    if (files.size() == 1)
        return std::move(files.front());
    OpenedRuns all{.compared = true, .baseline = files.at(0).baseline};
    for (const OpenedRuns& file : files) {
        for (const Pick& pick : file.picks)
            all.picks.push_back({all.sources.size() + pick.source, pick.device});
        all.sources.insert(all.sources.end(), file.sources.begin(), file.sources.end());
    }
    return all;
}

} // namespace clgauge
