#include "analysis/results/pipeline_profile.h"

#include "rules/statistics.h"
#include "text/lists.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <vector>

namespace clgauge {
namespace {

/// `batch` is sorted by its starts. Without a kind, every command counts.
Nanoseconds timeRunning(const std::vector<Event>& batch, std::optional<CommandKind> kind) {
    Nanoseconds total{};
    Nanoseconds reached = batch.front().started;
    for (const Event& event : batch) {
        if (event.kind != kind.value_or(event.kind) || event.ended <= reached)
            continue;
        total += event.ended - std::max(event.started, reached);
        reached = event.ended;
    }
    return total;
}

} // namespace

std::optional<PipelineProfile> profileOfPipeline(const Result& result) {
    std::map<std::uint32_t, std::vector<Event>> batches;
    for (const Event& event : result.events)
        batches[event.sample].push_back(event);

    std::vector<PipelineProfile> profiles;
    for (auto& [sample, batch] : batches) {
        std::ranges::sort(batch, {}, &Event::started);
        const Nanoseconds start = batch.front().started;
        const std::chrono::duration<double> length = std::ranges::max(batch, {}, &Event::ended).ended - start;
        if (length.count() <= 0)
            continue;
        Nanoseconds enqueued = start;
        for (const Event& event : batch)
            enqueued = std::max(enqueued, event.queued.value_or(start));
        profiles.push_back({.uploads = timeRunning(batch, CommandKind::Upload) / length,
                            .kernels = timeRunning(batch, CommandKind::Kernel) / length,
                            .downloads = timeRunning(batch, CommandKind::Download) / length,
                            .anything = timeRunning(batch, std::nullopt) / length,
                            .enqueuing = (enqueued - start) / length});
    }
    if (profiles.empty())
        return std::nullopt;
    const auto middle = [&](double PipelineProfile::*share) { return median(mapped(profiles, share)); };
    return PipelineProfile{middle(&PipelineProfile::uploads), middle(&PipelineProfile::kernels),
                           middle(&PipelineProfile::downloads), middle(&PipelineProfile::anything),
                           middle(&PipelineProfile::enqueuing)};
}

} // namespace clgauge
