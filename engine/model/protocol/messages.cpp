#include "model/protocol/messages.h"

#include "model/json/consistency.h"
#include "model/json/json_fields.h"
#include "model/protocol/kernel_message_fields.h"

#include <fmt/core.h>

namespace clgauge {

void fields(auto& visit, Registration& entry) {
    visit.required("driver", entry.driver);
    visit.sparse("flaw", entry.flaw);
}

} // namespace clgauge

namespace clgauge::protocol {

constexpr auto namesOf(Phase) {
    return std::to_array<std::string_view>({"start", "query", "build", "run"});
}

constexpr auto namesOf(Shortfall) {
    return std::to_array<std::string_view>({"none", "data-missing", "header-missing", "sizes-left"});
}

constexpr auto namesOf(Wait) {
    return std::to_array<std::string_view>({"over", "for-turn", "for-others"});
}

void fields(auto& visit, DriverChoice& driver) {
    visit.plain("library", driver.library);
    visit.plain("direct", driver.direct);
}

void fields(auto& visit, Target& target) {
    visit.required("driver", target.driver);
    visit.required("platform", target.platform);
    visit.required("device", target.device);
    visit.sparse("busy", target.busy);
}

void fields(auto& visit, ListDevices& request) {
    visit.required("driver", request.driver);
    visit.plain("avoid", request.avoid);
}

void fields(auto& visit, InspectDevice& request) {
    visit.required("target", request.target);
}

void fields(auto& visit, ProbeDevice& request) {
    visit.required("target", request.target);
    visit.plain("first", request.first);
}

void fields(auto& visit, Recipe& recipe) {
    visit.plain("variant", recipe.variant);
    visit.plain("scale", recipe.scale);
    visit.sparse("widening", recipe.widening);
    visit.plain("local_size", recipe.localSize);
    visit.plain("timer", recipe.timer);
    visit.plain("batch_ns", recipe.batch);
}

void fields(auto& visit, RunCase& request) {
    visit.required("target", request.target);
    visit.required("benchmark", request.job.benchmark);
    visit.plain("queue", request.job.queue);
    visit.plain("local_size", request.job.localSize);
    visit.plain("headline_only", request.job.headlineOnly);
    visit.plain("duration_s", request.job.duration);
    visit.sparse("again", request.again);
    visit.sparse("fallback", request.job.fallback);
}

void fields(auto& visit, KernelRequest& request) {
    visit.required("target", request.target);
    visit.required("task", request.task);
}

void fields(auto& visit, TakeTurn& request) {
    visit.required("device", request.device);
}

void fields(auto& /*visit*/, WhichCall& /*request*/) {}
void fields(auto& /*visit*/, FindObstacles& /*request*/) {}

void fields(auto& visit, ListedGpu& gpu) {
    visit.plain("vendor", gpu.vendor);
    visit.plain("address", gpu.address);
}

void fields(auto& visit, FindUnlistedGpus& request) {
    visit.plain("listed", request.listed);
    visit.plain("libraries", request.libraries);
}

void fields(auto& visit, BecomeRelay& request) {
    visit.required("patience_ms", request.patience);
}

void fields(auto& visit, RelayReady& message) {
    visit.plain("system", message.system);
    visit.plain("processor", message.processor);
    visit.plain("boot", message.boot.id);
    visit.plain("drivers", message.drivers);
    visit.plain("windows_drivers", message.windowsDrivers);
    visit.sparse("usable_cores", message.usableCores);
}

void fields(auto& visit, Hello& message) {
    visit.required("protocol", message.protocol);
    if (message.protocol != version)
        return;
    visit.required("benchmarks", message.benchmarks);
}

void fields(auto& visit, Step& message) {
    visit.required("phase", message.phase);
    visit.sparse("key", message.key);
}

void fields(auto& visit, InCall& message) {
    visit.plain("call", message.call);
}

void fields(auto& visit, LoaderOpened& message) {
    visit.required("library", message.library);
}

void fields(auto& visit, DriverFile& message) {
    visit.required("path", message.path);
}

void fields(auto& visit, PlatformListed& message) {
    visit.required("platform", message.platform);
}

void fields(auto& visit, DeviceListed& message) {
    visit.required("device", message.device);
}

void fields(auto& visit, Inspected& message) {
    visit.sparse("kernel", message.kernel);
    visit.sparse("kernel_problem", message.kernelProblem);
    visit.plain("properties", message.properties);
}

void fields(auto& visit, Probing& message) {
    visit.required("claim", message.claim);
    visit.plain("finished", message.finished);
}

void fields(auto& visit, Measuring& message) {
    visit.required("result", message.result);
    visit.plain("fraction", message.fraction);
    visit.sparse("unproven", message.unproven);
    visit.sparse("has_fallback", message.hasFallback);
}

void fields(auto& visit, Sampled& message) {
    visit.required("results", message.results);
}

void fields(auto& visit, Waiting& message) {
    visit.required("wait", message.wait);
}

void fields(auto& visit, Measured& message) {
    visit.required("result", message.result);
    visit.sparse("recipe", message.recipe);
}

void fields(auto& visit, Found& message) {
    visit.required("finding", message.finding);
}

void fields(auto& visit, Done& message) {
    visit.sparse("problem", message.problem);
    visit.sparse("shortfall", message.shortfall);
    visit.sparse("spoiled", message.spoiled);
}

namespace {

// In the order of each variant's alternatives.
constexpr auto requestTypes =
    std::to_array<std::string_view>({"list", "inspect", "probe", "run", "which-call", "relay", "kernel",
                                     "obstacles", "unlisted-gpus", "turn"});
constexpr auto messageTypes = std::to_array<std::string_view>(
    {"hello",        "step",        "in-call",      "loader",   "driver-file", "platform", "device",
     "inspected",    "probing",     "measuring",    "measured", "found",       "done",     "relay-ready",
     "kernel-built", "kernel-kept", "output-block", "output",   "sampled",     "waiting"});
static_assert(requestTypes.size() == std::variant_size_v<Request>);
static_assert(messageTypes.size() == std::variant_size_v<Message>);

template <class Variant>
std::string write(const Variant& variant, std::string_view type) {
    json::Writer writer{{{"type", type}}};
    std::visit([&]<class Held>(const Held& held) { fields(writer, const_cast<Held&>(held)); }, variant);
    return json::dump(writer.object) + "\n";
}

template <class Variant, std::size_t... indices>
Variant emptyAlternative(std::size_t index, std::index_sequence<indices...> /*all*/) {
    Variant variant;
    ((index == indices ? static_cast<void>(variant.template emplace<indices>()) : void()), ...);
    return variant;
}

template <class Variant, std::size_t count>
Variant read(std::string_view line, const std::array<std::string_view, count>& types) {
    const json::Json object = json::parse(line);
    try {
        std::string type;
        json::Reader{object}.required("type", type);
        const auto index =
            static_cast<std::size_t>(std::find(types.begin(), types.end(), type) - types.begin());
        if (index == count)
            throw json::Mismatch{"is not a known name", "/type"};
        auto variant = emptyAlternative<Variant>(index, std::make_index_sequence<count>());
        std::visit([&](auto& held) { json::decode(object, held); }, variant);
        return variant;
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
}

} // namespace

std::string toLine(const Request& request) {
    return write(request, requestTypes.at(request.index()));
}

std::string toLine(const Message& message) {
    return write(message, messageTypes.at(message.index()));
}

Request parseRequest(std::string_view line) {
    return read<Request>(line, requestTypes);
}

Message parseMessage(std::string_view line) {
    Message message = read<Message>(line, messageTypes);
    if (const auto* measured = std::get_if<Measured>(&message))
        checkConsistency(measured->result);
    if (const auto* measuring = std::get_if<Measuring>(&message))
        checkConsistency(measuring->result);
    if (const auto* sampled = std::get_if<Sampled>(&message)) {
        for (const Result& result : sampled->results)
            checkConsistency(result);
    }
    return message;
}

} // namespace clgauge::protocol
