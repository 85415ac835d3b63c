#include "store/run_file.h"

#include "model/json/run_json.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <set>
#include <string_view>
#include <utility>

namespace clgauge {
namespace {

std::size_t bytesInFile(Result result) {
    Run alone;
    static const std::size_t frame = toJson(alone).size();
    alone.results.push_back(std::move(result));
    return toJson(alone).size() - frame;
}

std::size_t bytesBesideResults(Run& run) {
    std::vector<Result> results = std::exchange(run.results, {});
    const std::size_t bytes = toJson(run).size();
    run.results = std::move(results);
    return bytes;
}

/// Several times too high, but it takes no time.
std::size_t mostBytesOfResults(const Run& run) {
    std::size_t bytes = 0;
    for (const Result& result : run.results)
        bytes += 4096 + 6 * result.reason.size() + 512 * (result.samples.size() + result.events.size());
    return bytes;
}

} // namespace

Run readRun(const std::filesystem::path& path) {
    try {
        return runFromJson(readText(path, largestRunFile));
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

void fitInRunFile(Run& run, std::size_t limit) {
    // An export adds its method and the fleet's summary.
    const std::size_t room = limit - limit / 16;
    std::size_t bytes = bytesBesideResults(run);
    if (bytes + mostBytesOfResults(run) <= room)
        return;
    for (const Result& result : run.results)
        bytes += bytesInFile(result);

    std::set<std::string_view> devices;
    const auto giveUp = [&](const auto& drop) {
        for (auto result = run.results.rbegin(); result != run.results.rend() && bytes > room; ++result) {
            const std::size_t before = bytesInFile(*result);
            drop(*result);
            if (const std::size_t saved = before - bytesInFile(*result); saved > 0) {
                bytes -= saved;
                devices.insert(result->device);
            }
        }
    };
    giveUp([](Result& result) { result.events.clear(); });
    giveUp([](Result& result) {
        if (!result.headline && !hasMark(result, Mark::Partial))
            result.samples.clear();
    });
    if (!devices.empty())
        run.findings.push_back(
            {.kind = "detail-limited",
             .severity = Severity::Warning,
             .message =
                 fmt::format("This run is too large for a run file's {} MiB, so {} of its devices, the "
                             "last ones, lack timelines or the samples behind curves. Every figure "
                             "and interval is kept.",
                             limit >> 20U, devices.size()),
             .advice = "To keep all of it, measure fewer machines in each run."});
}

} // namespace clgauge
