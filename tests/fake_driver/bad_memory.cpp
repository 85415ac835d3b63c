#include "bad_memory.h"

#include <algorithm>

namespace fake {
namespace {

std::vector<const Object*> placedBuffers;

struct MemoryPlace {
    const Object* buffer = nullptr;
    std::size_t offset = 0;

    cl_mem memory() const { return static_cast<cl_mem>(buffer->real); }

    bool isIn(const Object& kernel) const {
        return std::any_of(kernel.arguments.begin(), kernel.arguments.end(),
                           [&](const auto& argument) { return argument.second == buffer; });
    }
};

MemoryPlace placeAt(std::size_t address) {
    for (const Object* buffer : placedBuffers) {
        if (address < buffer->bytes)
            return {buffer, address};
        address -= buffer->bytes;
    }
    return {};
}

void rewrite(cl_command_queue queue, MemoryPlace from, MemoryPlace to, std::size_t bytes,
             const auto& change) {
    std::vector<unsigned char> cells(bytes);
    pocl().clFinish(realOf(queue));
    pocl().clEnqueueReadBuffer(realOf(queue), from.memory(), CL_TRUE, from.offset, bytes, cells.data(), 0,
                               nullptr, nullptr);
    change(cells.front());
    pocl().clEnqueueWriteBuffer(realOf(queue), to.memory(), CL_TRUE, to.offset, bytes, cells.data(), 0,
                                nullptr, nullptr);
}

} // namespace

void placeInMemory(Object& buffer) {
    if (buffer.bytes >= 256 << 10)
        placedBuffers.push_back(&buffer);
}

void removeFromMemory(const Object& buffer) {
    std::erase(placedBuffers, &buffer);
}

void applyBadMemory(cl_command_queue queue, const Object& kernel) {
    const DeviceSpec& device = objectOf(queue)->device();
    for (const StuckBit& stuck : device.stuckBits) {
        const unsigned mask = 1U << stuck.bit;
        if (const MemoryPlace place = placeAt(stuck.address); place.isIn(kernel))
            rewrite(queue, place, place, 1, [&](unsigned char& cell) {
                cell = static_cast<unsigned char>(stuck.set ? cell | mask : cell & ~mask);
            });
    }
    for (const Alias& alias : device.aliases) {
        MemoryPlace written = placeAt(alias.second);
        MemoryPlace other = placeAt(alias.first);
        if (!written.isIn(kernel))
            std::swap(written, other);
        if (written.isIn(kernel) && other.buffer)
            rewrite(queue, written, other, alias.bytes, [](unsigned char&) {});
    }
}

} // namespace fake
