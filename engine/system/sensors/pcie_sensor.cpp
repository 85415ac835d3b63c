#include "system/sensors/pcie_sensor.h"

#include "system/sensors/sensor_files.h"
#include "text/lists.h"

#include <array>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

// The speed reads "2.5 GT/s PCIe", or "Unknown" where there is no link.
std::optional<PcieLink> pcieLinkAt(const std::filesystem::path& port, const std::string& which) {
    constexpr std::array<double, 7> wholeSpeeds{2, 5, 8, 16, 32, 64, 128};
    const std::size_t place = placeIn(wholeSpeeds, sensorNumber(port / (which + "_link_speed")).value_or(0));
    const double lanes = sensorNumber(port / (which + "_link_width")).value_or(0);
    if (place == wholeSpeeds.size() || lanes < 1 || lanes > 32)
        return std::nullopt;
    return PcieLink{static_cast<unsigned>(place + 1), static_cast<unsigned>(lanes)};
}

// The lower end of each link, from the card up to the host. Every other folder is a link's upper end.
std::vector<std::filesystem::path> pcieLinkEnds(const std::filesystem::path& device) {
    std::error_code error;
    std::vector<std::filesystem::path> chain;
    for (auto at = std::filesystem::canonical(device, error);
         at.has_relative_path() && sensorNumber(at / "current_link_width"); at = at.parent_path())
        chain.push_back(at);
    // AMD's and Intel's cards have a switch of their own. The link behind it is not the slot's, and an Arc's
    // always reads as the first generation with one lane.
    const auto vendor = [&](std::size_t index) { return sensorText(chain[index] / "vendor"); };
    const bool ownSwitch = chain.size() >= 4 && vendor(1) == vendor(0) && vendor(2) == vendor(0);
    std::vector<std::filesystem::path> ends;
    for (std::size_t index = ownSwitch ? 2 : 0; index < chain.size(); index += 2)
        ends.push_back(chain[index]);
    return ends;
}

class PcieSensor final : public Sensor {
public:
    explicit PcieSensor(std::vector<std::filesystem::path> ends)
        : ends_(std::move(ends)), best_(pcieLinkAt(ends_.front(), "max")) {}

    SensorValues read() override {
        SensorValues values{{.bestLink = best_}};
        std::optional<PcieLink>& narrowest = values.conditions.link;
        for (const std::filesystem::path& end : ends_) {
            const auto link = pcieLinkAt(end, "current");
            if (link && (!narrowest || capacityOf(*link) < capacityOf(*narrowest)))
                narrowest = link;
        }
        return values;
    }

private:
    std::vector<std::filesystem::path> ends_;
    std::optional<PcieLink> best_;
};

} // namespace

std::unique_ptr<Sensor> openPcieSensor(const std::filesystem::path& device) {
    std::vector<std::filesystem::path> ends = pcieLinkEnds(device);
    return ends.empty() ? nullptr : std::make_unique<PcieSensor>(std::move(ends));
}

double capacityOf(const PcieLink& link) {
    return std::ldexp(link.lanes, static_cast<int>(link.generation));
}

} // namespace clgauge
