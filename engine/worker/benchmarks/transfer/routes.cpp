#include "worker/benchmarks/transfer/routes.h"

#include "worker/benchmarks/transfer/host_memory.h"
#include "worker/measure/bench/checking.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/transfer_timer.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

cl_command_type typeOf(HostKind kind, CommandKind direction) {
    const bool upward = direction == CommandKind::Upload;
    if (kind == HostKind::Shared)
        return CL_COMMAND_SVM_MEMCPY;
    if (kind == HostKind::Mapped)
        return upward ? CL_COMMAND_UNMAP_MEM_OBJECT : CL_COMMAND_MAP_BUFFER;
    return upward ? CL_COMMAND_WRITE_BUFFER : CL_COMMAND_READ_BUFFER;
}

class Route : public Workload {
public:
    std::vector<Command> commands() override {
        return {{.enqueue = [this](const cl::Queue& queue, cl_event) { return transfer(queue); },
                 .kind = direction_,
                 .type = typeOf(kind_, direction_)}};
    }

    Work work() const override { return {.bytes = static_cast<double>(device.bytes)}; }

    // The host's memory is written as seldom as can be: a device fetches lines that are dirty in the host's
    // cache more slowly than others.
    void poison() override {
        if (!upward()) {
            data_ = Pattern::random();
            DevicePattern(bench, data_).fill(device);
            return;
        }
        poisonDevice();
        if (!std::exchange(filled_, true))
            fillHost();
    }

    void verify() override {
        if (upward())
            DevicePattern(bench, data_).expectIn(device);
        else if (!data_.matches(host()))
            throw WrongOutput("The data that reached the host is not what the device holds.");
    }

protected:
    Route(Bench& on, HostKind kind, CommandKind direction, Buffer buffer)
        : bench(on), device(std::move(buffer)), kind_(kind), direction_(direction) {
        // A driver may place a buffer only when a kernel first uses it.
        poisonDevice();
    }

    void poisonDevice() { DevicePattern(bench, Pattern::constant(Pattern::poisonWord)).fill(device); }

    void fillHost() {
        data_ = Pattern::random();
        data_.fill(host());
    }

    bool upward() const { return direction_ == CommandKind::Upload; }
    virtual std::span<std::uint32_t> host() = 0;
    virtual cl::Event transfer(const cl::Queue& queue) = 0;

    Bench& bench;
    Buffer device;

private:
    HostKind kind_;
    CommandKind direction_;
    Pattern data_ = Pattern::random();
    bool filled_ = false;
};

class Copied final : public Route {
public:
    Copied(Bench& on, HostKind kind, CommandKind direction, std::size_t bytes)
        : Route(on, kind, direction, on.buffer(bytes)), host_(on, bytes, kind == HostKind::Pinned) {}

private:
    std::span<std::uint32_t> host() override { return host_.words(); }

    cl::Event transfer(const cl::Queue& queue) override {
        return upward() ? queue.write(device.get(), std::as_bytes(host()))
                        : queue.read(device.get(), std::as_writable_bytes(host()));
    }

    HostMemory host_;
};

// Data reaches the device when a buffer that was mapped for writing is unmapped, and the host when it is
// mapped.
class Mapped final : public Route {
public:
    Mapped(Bench& on, CommandKind direction, std::size_t bytes)
        : Route(on, HostKind::Mapped, direction, on.buffer(bytes)) {}
    ~Mapped() override { release(); }
    Mapped(const Mapped&) = delete;
    Mapped& operator=(const Mapped&) = delete;

    void poison() override {
        release();
        if (upward()) {
            mapped_ = mapNow(bench, device, CL_MAP_WRITE).data();
            fillHost();
        } else {
            Route::poison();
        }
    }

private:
    std::span<std::uint32_t> host() override {
        return {static_cast<std::uint32_t*>(mapped_), device.words()};
    }

    cl::Event transfer(const cl::Queue& queue) override {
        return upward() ? queue.unmap(device.get(), std::exchange(mapped_, nullptr))
                        : queue.map(device.get(), CL_MAP_READ, device.bytes, mapped_);
    }

    void release() {
        if (mapped_)
            unmapQuietly(bench, device, std::exchange(mapped_, nullptr));
    }

    void* mapped_ = nullptr;
};

// A base, so that it outlives the buffer that Route wraps around it.
class SharedAllocation {
protected:
    SharedAllocation(const cl::Context& context, std::size_t bytes)
        : address(cl::api.clSVMAlloc(context.get(), CL_MEM_READ_WRITE, bytes, 0), Free{context.get()}) {
        if (!address)
            throw Unsupported("Shared virtual memory is advertised, but clSVMAlloc gave none.");
    }

    struct Free {
        cl_context context;
        void operator()(void* allocation) const {
            if (!cl::driverLost)
                cl::api.clSVMFree(context, allocation);
        }
    };

    std::unique_ptr<void, Free> address;
};

class Shared final : SharedAllocation, public Route {
public:
    Shared(Bench& on, CommandKind direction, std::size_t bytes)
        : SharedAllocation(on.context(), bytes),
          Route(on, HostKind::Shared, direction,
                on.buffer(bytes, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, address.get())),
          host_(on, bytes, true) {}

private:
    std::span<std::uint32_t> host() override { return host_.words(); }

    cl::Event transfer(const cl::Queue& queue) override {
        return upward() ? queue.copyShared(address.get(), host().data(), device.bytes)
                        : queue.copyShared(host().data(), address.get(), device.bytes);
    }

    HostMemory host_;
};

Nanoseconds shortestTransfer(Bench& bench, HostKind kind, std::size_t bytes) {
    const std::unique_ptr<Workload> route = makeRoute(bench, kind, CommandKind::Download, bytes);
    Nanoseconds shortest = Nanoseconds::max();
    for (int attempt = 0; attempt < 4; ++attempt) {
        bench.step(protocol::Phase::Run);
        route->poison();
        const auto start = Clock::now();
        route->commands().front().enqueue(bench.service(), nullptr);
        bench.service().finish();
        shortest = std::min<Nanoseconds>(shortest, Clock::now() - start);
    }
    return shortest;
}

} // namespace

std::unique_ptr<Workload> makeRoute(Bench& bench, HostKind kind, CommandKind direction, std::size_t bytes) {
    if (kind == HostKind::Mapped)
        return std::make_unique<Mapped>(bench, direction, bytes);
    if (kind == HostKind::Shared)
        return std::make_unique<Shared>(bench, direction, bytes);
    return std::make_unique<Copied>(bench, kind, direction, bytes);
}

void judgeRouteTimer(Bench& bench, HostKind kind, CommandKind direction) {
    judgeTransferTimer(bench, typeOf(kind, direction),
                       [&](std::size_t bytes) { return makeRoute(bench, kind, direction, bytes); });
}

bool mappingIsFree(Bench& bench, std::size_t bytes) {
    const Nanoseconds fixed = shortestTransfer(bench, HostKind::Mapped, 16);
    return 8 * (shortestTransfer(bench, HostKind::Mapped, bytes) - fixed) <
           shortestTransfer(bench, HostKind::Pinned, bytes) - fixed;
}

} // namespace clgauge
