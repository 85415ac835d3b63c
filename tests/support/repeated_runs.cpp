#include "support/repeated_runs.h"

#include "model/json/released_traits.h"

#include <QFile>
#include <QList>

#include <stdexcept>

namespace clgauge::test {

std::map<std::string, std::vector<Run>> repeatedRuns() {
    QFile file(CLGAUGE_SOURCE_DIR "/tests/recorded/repeats.tsv");
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        throw std::runtime_error(file.errorString().toStdString());
    std::map<std::string, std::vector<Run>> setUps;
    Run* run = nullptr;
    while (!file.atEnd()) {
        const QList<QByteArray> fields = file.readLine().trimmed().split('\t');
        const auto text = [&](int index) { return fields.at(index).toStdString(); };
        if (fields.front() == "run") {
            const auto count = [&](int index) {
                return Property{std::uint64_t{fields.at(index).toULongLong()}};
            };
            run = &setUps[text(1)].emplace_back(Run{.drivers = {{}}, .platforms = {{}}});
            run->devices = {
                {.id = text(1),
                 .name = text(2),
                 .properties = {{"CL_DEVICE_TYPE", count(3)}, {"CL_DEVICE_MAX_COMPUTE_UNITS", count(4)}}}};
            continue;
        }
        if (findBenchmark(*run, text(0)) == nullptr)
            run->benchmarks.push_back(
                {.id = text(0), .lowerIsBetter = text(3) == "time", .traits = releasedTraits(text(0))});
        run->results.push_back({.device = run->devices.front().id,
                                .benchmark = text(0),
                                .queue = parseQueueMode(text(1)),
                                .headline = true,
                                .value = fields.at(4).toDouble(),
                                .interval = Interval{fields.at(5).toDouble(), fields.at(6).toDouble()},
                                .timer = text(2) == "host" ? Timer::Host : Timer::Device});
    }
    return setUps;
}

Run slowed(Run run, const std::string& device, double loss, const std::string& benchmark) {
    for (Result& result : run.results) {
        if (!result.value || result.device != device || !(benchmark.empty() || benchmark == result.benchmark))
            continue;
        const double factor = findBenchmark(run, result.benchmark)->lowerIsBetter ? 1 + loss : 1 - loss;
        *result.value *= factor;
        result.interval = {result.interval->low * factor, result.interval->high * factor};
        for (Sample& sample : result.samples)
            sample.value *= factor;
    }
    return run;
}

} // namespace clgauge::test
