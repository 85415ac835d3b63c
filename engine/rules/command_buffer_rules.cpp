#include "rules/command_buffer_rules.h"

#include "model/extension_revision.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

// What the specification's history means for a buffer of launches that is replayed once:
//   0.9.1 to 0.9.4  An error, a query, a state and two commands that are not used here.
//   0.9.5           Every recording call got a list of properties. That for a launch had one from the start.
//   0.9.6           The device says which queue properties it supports.
//   0.9.7, 0.9.8    Replaying on another queue, or while an earlier replay is running.
// Intel's CPU runtime reports 1.0.0 for the same calls. Any other version may take other arguments.
bool takesKnownCalls(const Revision& revision) {
    return (revision >= Revision{0, 9, 0} && revision <= Revision{0, 9, 8}) || revision == Revision{1, 0, 0};
}

} // namespace

std::string obstacleToCommandBuffers(const Properties& device, std::uint64_t queueProperties) {
    constexpr std::string_view extension = "cl_khr_command_buffer";
    if (!hasExtension(device, extension))
        return fmt::format("The driver offers no command buffers ({}).", extension);
    const std::optional<Revision> revision = revisionOf(device, extension);
    if (!revision)
        return fmt::format("The driver gives no version for {}, whose calls differ between versions.",
                           extension);
    if (!takesKnownCalls(*revision))
        return fmt::format(
            "The driver has version {}.{}.{} of {}, whose calls differ between versions. clgauge "
            "knows 0.9.0 to 0.9.8, and 1.0.0.",
            (*revision)[0], (*revision)[1], (*revision)[2], extension);

    constexpr std::string_view required = "CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR";
    if ((numberOf(device, required).value_or(0) & ~queueProperties) != 0)
        return fmt::format("The driver's command buffers need another kind of queue ({}).", required);
    constexpr std::string_view supported = "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR";
    if (*revision >= Revision{0, 9, 6} &&
        (queueProperties & ~numberOf(device, supported).value_or(queueProperties)) != 0)
        return fmt::format("The driver's command buffers do not take this kind of queue ({}).", supported);
    return "";
}

} // namespace clgauge
