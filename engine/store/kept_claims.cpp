#include "store/kept_claims.h"

#include "store/journal.h"
#include "system/files/atomic_file.h"
#include "system/files/file_contents.h"
#include "system/machine/environment.h"
#include "text/digest.h"
#include "text/input_error.h"

#include <set>

namespace clgauge {
namespace {

std::filesystem::path claimsFile(const std::filesystem::path& history, const std::string& key) {
    return history / "claims" / (key + ".json");
}

} // namespace

std::string claimsKey(const Run& run, const Device& device) {
    return digestOf(device.id + '\n' + device.name + '\n' + textOf(device.properties, "CL_DRIVER_VERSION") +
                    '\n' + textOf(device.properties, "CL_DEVICE_VERSION") + '\n' +
                    textOf(platformOf(run, device).properties, "CL_PLATFORM_VERSION"));
}

std::optional<TriedClaims> claimsJustTried(const Run& run, const Device& device) {
    const Host* host = findHost(run, device.host);
    if (device.claims.empty() || (host != nullptr && !host->problem.empty()))
        return std::nullopt;
    return TriedClaims{currentTime(), device.claims};
}

void keepClaims(const std::filesystem::path& history, const std::string& key, const TriedClaims& tried) {
    const std::filesystem::path file = claimsFile(history, key);
    // One by one, so that the history's own folder is private too.
    makeFolderOf(file.parent_path());
    makeFolderOf(file);
    writeAtomically(file, toJson(tried));
}

std::optional<TriedClaims> keptClaims(const std::filesystem::path& history, const std::string& key) {
    constexpr std::uintmax_t largest = 1 << 20;
    const std::filesystem::path file = claimsFile(history, key);
    std::error_code ignored;
    if (history.empty() || !std::filesystem::is_regular_file(file, ignored))
        return std::nullopt;
    try {
        return triedClaimsFromJson(readText(file, largest));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void recallClaims(Run& run, const std::vector<std::string>& devices, const std::filesystem::path& history) {
    const std::set<std::string> wanted(devices.begin(), devices.end());
    for (Device& device : run.devices) {
        if (!device.claims.empty() || !wanted.contains(device.id))
            continue;
        if (std::optional<TriedClaims> kept = keptClaims(history, claimsKey(run, device)))
            device.claims = std::move(kept->claims);
    }
}

} // namespace clgauge
