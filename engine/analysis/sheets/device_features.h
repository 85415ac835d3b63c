#pragma once

#include "analysis/sheets/device_trends.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// All that is known of one thing that a device does. Any text but the title may be empty.
struct FeatureRow {
    std::string benchmark; ///< Its id.
    std::string title;
    std::string claimed;  ///< By the driver: "Advertised", "Not advertised".
    std::string peak;     ///< In theory: "66.9 TFLOP/s".
    std::string observed; ///< By a probe, or by measuring: "Works anyway".
    std::optional<Agreement> agreement;
    std::string evidence;        ///< What the probe saw.
    std::string measured;        ///< Only a figure that stands as the device's speed.
    std::optional<double> share; ///< Of the peak.
    /// Its marks, its date and driver where the heading does not say, and a later figure that does not stand.
    std::string remark;

    bool operator==(const FeatureRow&) const = default;
};

/// The precisions, the special units that were measured, the memory, the link and a launch. `device` may be
/// a copy of the run's with other claims.
std::vector<FeatureRow> deviceFeatures(const Run& run, const Device& device, const DeviceTrends& trends);

/// "Measured", with the date of the last run where the figures come from the history.
std::string measuredHeading(const Run& run, const DeviceTrends& trends);

} // namespace clgauge
