#include "system/sensors/drm_clients_sensor.h"

#include "system/files/utf8_path.h"
#include "system/sensors/sensor_files.h"
#include "text/strings.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

namespace clgauge {
namespace {

// Those that run kernels or shaders, under amdgpu, i915 and xe. Playing a video takes others.
constexpr auto drmEngines = std::to_array<std::string_view>({"gfx", "compute", "render", "rcs", "ccs"});

/// Lines such as "drm-engine-gfx:\t1200 ns", without the colon and the unit.
std::map<std::string, std::string> drmFieldsIn(const std::filesystem::path& file) {
    std::map<std::string, std::string> fields;
    std::istringstream lines(sensorText(file));
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t colon = line.find(':'); colon != std::string::npos)
            std::istringstream(line.substr(colon + 1)) >> fields[line.substr(0, colon)];
    }
    return fields;
}

class DrmClientsSensor final : public Sensor {
public:
    DrmClientsSensor(std::filesystem::path proc, std::string address)
        : proc_(std::move(proc)), address_(std::move(address)) {}

    SensorValues read() override {
        if (SensorClock::now() >= searchDue_)
            search();
        const Counts before = std::exchange(counts_, count());
        std::map<std::string_view, double> shares;
        for (const auto& [key, now] : counts_) {
            const auto then = before.find(key);
            if (then != before.end() && now.all > then->second.all && now.used >= then->second.used)
                shares[key.second] += static_cast<double>(now.used - then->second.used) /
                                      static_cast<double>(now.all - then->second.all);
        }
        SensorValues values;
        for (const auto& [engine, share] : shares)
            values.conditions.othersShare = std::max(values.conditions.othersShare.value_or(0), share);
        return values;
    }

private:
    /// In nanoseconds or in cycles.
    struct Count {
        std::uint64_t used = 0;
        std::uint64_t all = 0;
    };
    /// By client and engine. Several descriptors and processes can hold one client.
    using Counts = std::map<std::pair<std::string, std::string_view>, Count>;

    void search() {
        const auto start = SensorClock::now();
        files_.clear();
        for (const std::filesystem::path& process : entriesStartingWith(proc_, "")) {
            const auto id = parseCount(toUtf8(process.filename()));
            if (!id || std::cmp_equal(*id, uv_os_getpid()))
                continue;
            for (const std::filesystem::path& descriptor : entriesStartingWith(process / "fd", "")) {
                std::error_code error;
                if (toUtf8(std::filesystem::read_symlink(descriptor, error)).starts_with("/dev/dri/"))
                    files_.push_back(process / "fdinfo" / descriptor.filename());
            }
        }
        // A desktop has thousands of descriptors.
        searchDue_ = start + std::max<SensorClock::duration>(std::chrono::milliseconds(500),
                                                             20 * (SensorClock::now() - start));
    }

    Counts count() const {
        Counts counts;
        for (const std::filesystem::path& file : files_) {
            auto fields = drmFieldsIn(file);
            if (fields["drm-pdev"] != address_)
                continue;
            const auto now = std::chrono::nanoseconds(SensorClock::now().time_since_epoch()).count();
            for (const std::string_view engine : drmEngines) {
                const auto number = [&](std::string prefix) {
                    return parseInteger<std::uint64_t>(fields[prefix.append(engine)], "");
                };
                const std::pair key(fields["drm-client-id"], engine);
                if (const auto used = number("drm-engine-"))
                    counts[key] = {*used, static_cast<std::uint64_t>(now)};
                else if (const auto cycles = number("drm-cycles-"))
                    counts[key] = {*cycles, number("drm-total-cycles-").value_or(0)};
            }
        }
        return counts;
    }

    std::filesystem::path proc_;
    std::string address_;
    std::vector<std::filesystem::path> files_;
    SensorClock::time_point searchDue_;
    Counts counts_;
};

} // namespace

std::unique_ptr<Sensor> openDrmClientsSensor(const std::filesystem::path& proc, const std::string& address) {
    return std::make_unique<DrmClientsSensor>(proc, address);
}

} // namespace clgauge
