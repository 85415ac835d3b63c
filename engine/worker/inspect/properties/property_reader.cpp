#include "worker/inspect/properties/property_reader.h"

#include "model/extension_revision.h"
#include "model/spec/property_table.h"
#include "text/strings.h"
#include "worker/inspect/properties/plausibility.h"
#include "worker/inspect/properties/raw_answer.h"

#include <algorithm>

namespace clgauge {
namespace {

/// What decides which queries a driver has promised to answer.
struct Offer {
    OpenClVersion version;
    std::vector<std::string_view> extensions;
};

bool isPromised(const Promise& promise, const Offer& offer, const Properties& known) {
    const bool gateOpen = promise.gate.empty() || flagOf(known, promise.gate) == true ||
                          (numberOf(known, promise.gate).value_or(0) & promise.gateBits) != 0;
    if (!gateOpen)
        return false;
    if (promise.version && offer.version >= *promise.version)
        return true;
    if (promise.revision)
        return revisionOf(known, promise.extensions) >= promise.revision;
    const auto any = split(promise.extensions, ' ');
    return !promise.extensions.empty() && std::find_first_of(any.begin(), any.end(), offer.extensions.begin(),
                                                             offer.extensions.end()) != any.end();
}

void readPromised(Properties& properties, std::span<const PropertyEntry> table, const Offer& offer,
                  const InfoQuery& query, const QueryGuard& guard) {
    for (const PropertyEntry& entry : table) {
        if (properties.contains(entry.name) || !isPromised(entry.promise, offer, properties))
            continue;
        std::optional<Property> standIn = guard ? guard(entry.name) : std::nullopt;
        properties.emplace(entry.name, standIn ? std::move(*standIn) : askDriver(query, entry, properties));
    }
}

Properties readAll(std::span<const PropertyEntry> table, std::string_view versionName,
                   std::string_view extensionsName, const InfoQuery& query, const QueryGuard& guard) {
    // What every version answers comes first, and tells what else may be asked.
    Properties properties;
    readPromised(properties, table, Offer{}, query, guard);

    const std::string extensions = textOf(properties, extensionsName);
    const Offer offer{.version =
                          parseOpenClVersion(textOf(properties, versionName)).value_or(OpenClVersion{}),
                      .extensions = split(extensions, ' ')};
    readPromised(properties, table, offer, query, guard);
    flagImplausible(properties);
    return properties;
}

} // namespace

Properties readPlatformProperties(const InfoQuery& query, const QueryGuard& guard) {
    return readAll(platformProperties(), "CL_PLATFORM_VERSION", "CL_PLATFORM_EXTENSIONS", query, guard);
}

Properties readDeviceProperties(const InfoQuery& query, const QueryGuard& guard) {
    return readAll(deviceProperties(), "CL_DEVICE_VERSION", "CL_DEVICE_EXTENSIONS", query, guard);
}

Properties readLoaderProperties(const InfoQuery& query, const QueryGuard& guard) {
    Properties properties;
    readPromised(properties, loaderProperties(), Offer{}, query, guard);
    return properties;
}

} // namespace clgauge
