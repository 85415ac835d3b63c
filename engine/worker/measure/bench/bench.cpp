#include "worker/measure/bench/bench.h"

#include "embedded/prelude_cl.h"
#include "worker/measure/bench/checking.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/conditions/condition_watch.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <bit>

namespace clgauge {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
// Kernels index words with 32 bits.
constexpr std::uint64_t largestBufferEver = 8192 * mebibyte;

std::size_t usableMemory(const DeviceFacts& device) {
    std::uint64_t total = device.number("CL_DEVICE_GLOBAL_MEM_SIZE", 256 * mebibyte);
    // A CPU device reports the machine's memory, also inside a container that may use far less.
    if (const std::uint64_t allowed = uv_get_constrained_memory(); allowed > 0 && device.isCpu())
        total = std::min(total, allowed);
    const std::uint64_t quarter = std::min<std::uint64_t>(total / 4, SIZE_MAX / 8);
    // The rest of the quarter is for tables and tallies.
    return static_cast<std::size_t>(quarter - quarter / 16);
}

} // namespace

Bench::Bench(cl_platform_id platform, cl_device_id device, DeviceFacts facts, const protocol::Send& send)
    : send_(send), facts_(std::move(facts)), context_(platform, device), memory_(usableMemory(facts_)) {}

const cl::Queue& Bench::service() {
    if (!service_)
        service_.emplace(context_, 0);
    return *service_;
}

cl::Program Bench::build(std::string_view source, const std::string& options) {
    if (flagOf(facts_.properties(), "CL_DEVICE_COMPILER_AVAILABLE") == false)
        throw cl::BuildError(CL_COMPILER_NOT_AVAILABLE, "");
    send_(protocol::Step{protocol::Phase::Build});
    phase_.reset();
    cl::Program built(context_, source, options);
    step(protocol::Phase::Run);
    return built;
}

// In the text, not in options: no locale or option parser can touch them there.
std::string Bench::assemble(std::string_view source, const Defines& defines) {
    std::string text = fmt::format("#define TALLY_SLOTS {}\n", Tally::sharedSlots);
    for (const auto& define : defines)
        std::visit([&](const auto& value) { text += fmt::format("#define {} {}\n", define.first, value); },
                   define.second);
    return text.append(embedded::prelude_cl).append(source);
}

const cl::Program& Bench::program(std::string_view source, const Defines& defines,
                                  const std::string& options) {
    const std::tuple key(source.data(), defines, options);
    if (const auto built = programs_.find(key); built != programs_.end())
        return built->second;
    return programs_.emplace(key, build(assemble(source, defines), options)).first->second;
}

const cl::Program& Bench::rewritten(const cl::Program& original, std::string (*rewrite)(std::string)) {
    if (!rewritten_.contains(&original)) {
        step(protocol::Phase::Build);
        rewritten_.emplace(&original, cl::Program::fromBinary(context_, rewrite(original.binary())));
        step(protocol::Phase::Run);
    }
    return rewritten_.at(&original);
}

LaunchLimits Bench::launchLimits(const cl::Kernel& kernel, std::size_t dimensions) const {
    LaunchLimits limits = limitsOf(facts_.properties());
    limits.kernel = kernel.limits();
    limits.dimensions = dimensions;
    return limits;
}

void Bench::run(const cl::Kernel& kernel, std::size_t items) {
    const LaunchLimits limits = launchLimits(kernel);
    LocalSize& local =
        serviceSizes_.try_emplace(kernel.name(), tuningSizes(limits, facts_.isCpu()).front()).first->second;
    local = launchShrinking(*this, limits, local, [&](const LocalSize& size) {
        service().launch(kernel, padded({items}, size), size);
    });
    service().finish();
}

Buffer Bench::buffer(std::size_t bytes, cl_mem_flags flags, void* host) {
    recentBuffer_ = std::max(recentBuffer_, bytes);
    return {context_.buffer(bytes, flags, host), bytes};
}

std::size_t Bench::largestBuffer(std::size_t count) const {
    const std::uint64_t allowed =
        std::min(facts_.number("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 128 * mebibyte), largestBufferEver);
    const std::size_t share = std::min(memory_ / lanes_ / count, shrunkTo_.value_or(SIZE_MAX));
    return std::bit_floor(static_cast<std::size_t>(std::clamp<std::uint64_t>(share, 1, allowed)));
}

bool Bench::shrinkMemory() {
    const std::size_t smaller = std::min(recentBuffer_, shrunkTo_.value_or(SIZE_MAX)) / 2;
    recentBuffer_ = 0;
    if (smaller < mebibyte / 4)
        return false;
    shrunkTo_ = smaller;
    return true;
}

void Bench::step(protocol::Phase phase) {
    const auto now = Clock::now();
    if (phase == phase_ && now - lastStep_ < std::chrono::milliseconds(50))
        return;
    phase_ = phase;
    lastStep_ = now;
    send_(protocol::Step{phase});
}

void Bench::send(const protocol::Message& message) const {
    if (!watch || watch->passes(message))
        send_(message);
}

std::optional<std::uint64_t> Bench::freeMemory() const {
    return watch ? watch->freeMemory() : std::nullopt;
}

void Bench::report(Finding finding) const {
    send(protocol::Found{std::move(finding)});
}

void Bench::reportOnce(Finding finding) {
    if (reported_.insert(finding.kind).second)
        report(std::move(finding));
}

cl::Range padded(cl::Range global, const LocalSize& local) {
    for (std::size_t axis = 0; axis < local.size(); ++axis)
        global.at(axis) = (global.at(axis) + local[axis] - 1) / local[axis] * local[axis];
    return global;
}

} // namespace clgauge
