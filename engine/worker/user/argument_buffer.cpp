#include "worker/user/argument_buffer.h"

#include "embedded/fingerprint_cl.h"
#include "kernel/data/argument_bytes.h"
#include "worker/user/argument_image.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// Also a multiple of every device's alignment for sub-buffers.
constexpr std::size_t shortestGuard = std::size_t{64} << 10;
constexpr std::size_t longestGuard = std::size_t{1} << 20;

// Harmless as floating-point numbers of any size, and unlike any other zone's, so that a stray copy or
// a stray sum shows.
std::vector<std::uint8_t> guardZone(std::size_t bytes, std::size_t seed) {
    std::vector<std::uint8_t> zone(bytes + sizeof(float));
    fillBuffer(zone, ElementType{}, {BufferContents::Kind::Random, 1, 2}, ~seed);
    zone.resize(bytes);
    return zone;
}

// NVIDIA's driver refuses a copy between a buffer and some of the types that came with OpenCL 1.2, so all
// those go through the host.
bool copiesOnDevice(const ImageShape& shape) {
    return shape.type->memoryType == CL_MEM_OBJECT_IMAGE2D || shape.type->memoryType == CL_MEM_OBJECT_IMAGE3D;
}

} // namespace

ArgumentBuffer::ArgumentBuffer(Bench& bench, const BoundArgument& argument, std::size_t position,
                               const KernelData& files, Guards guards)
    : bench_(bench), argument_(argument), position_(position), bytes_(bytesOfArgument(argument, files)) {
    bench.step(protocol::Phase::Run);
    // Guards would count against the little constant memory there is. A buffer that is only read has them
    // so that a stray read gives the same every time.
    if (guards == Guards::Around && argument.parameter.kind == ParameterKind::Global) {
        if (cl::api.clCreateSubBuffer)
            front_ = guardZone(shortestGuard, 2 * position);
        const std::size_t end = (bytes_ + std::clamp(bytes_, shortestGuard, longestGuard)) / 16 * 16;
        rear_ = guardZone(end - bytes_, 2 * position + 1);
    }
    // A fingerprint reads 16 bytes at a time.
    std::vector<std::uint8_t> contents(argument.image ? (bytes_ + 15) / 16 * 16
                                                      : front_.size() + bytes_ + rear_.size());
    const std::span<std::uint8_t> own = std::span(contents).subspan(front_.size(), bytes_);
    std::copy(front_.begin(), front_.end(), contents.begin());
    std::copy(rear_.begin(), rear_.end(), own.data() + bytes_);
    fillArgument(own, argument, position, files);

    const auto uploadedCopy = [&] {
        Buffer buffer = bench.buffer(contents.size());
        bench.service().write(buffer.get(), std::as_bytes(std::span(contents)));
        bench.service().finish();
        return buffer;
    };
    whole_ = uploadedCopy();
    if (writable() && guards == Guards::Around)
        pristine_ = uploadedCopy();
    if (!front_.empty()) {
        const cl_buffer_region region{front_.size(), bytes_ + rear_.size()};
        inner_.reset(cl::api.clCreateSubBuffer.create(whole_.get(), cl_mem_flags{CL_MEM_READ_WRITE},
                                                      cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION},
                                                      &region));
    }
    if (argument.image)
        image_ = makeImageArgument(bench, argument, whole_);
    if (standsApart()) {
        storePixels(whole_);
        bench.service().finish();
        if (!writable())
            whole_ = {};
    }
}

bool ArgumentBuffer::standsApart() const {
    return argument_.image && argument_.image->type->memoryType != CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

void ArgumentBuffer::storePixels(const Buffer& from) const {
    const ImageShape& shape = argument_.image.value();
    if (copiesOnDevice(shape)) {
        bench_.service().copyToImage(from.get(), image_.get(), shape.extents);
        return;
    }
    const std::vector<std::uint8_t> pixels = read(from, 0, bytes_);
    bench_.service().writeImage(image_.get(), pixels.data(), shape.extents);
    bench_.service().finish();
}

void ArgumentBuffer::fetchPixels() const {
    if (!standsApart())
        return;
    const ImageShape& shape = argument_.image.value();
    if (copiesOnDevice(shape)) {
        bench_.service().copyFromImage(image_.get(), whole_.get(), shape.extents);
        return;
    }
    std::vector<std::byte> pixels(bytes_);
    bench_.service().readImage(image_.get(), pixels.data(), shape.extents);
    bench_.service().finish();
    bench_.service().write(whole_.get(), pixels);
    bench_.service().finish();
}

void ArgumentBuffer::restore() const {
    if (standsApart())
        storePixels(pristine_.value());
    else
        bench_.service().copy(pristine_.value().get(), whole_.get(), whole_.bytes);
}

void ArgumentBuffer::addFingerprint(Tally& tally) const {
    fetchPixels();
    const std::size_t tile = bench_.device().isCpu() ? 1 : 256;
    const std::size_t count = whole_.bytes / 16;
    const std::size_t run = std::max<std::size_t>(tile == 1 ? 256 : 16, count >> 17U);
    bench_.run(bench_.kernel(embedded::fingerprint_cl, {{"TILE", static_cast<std::int64_t>(tile)}},
                             "fingerprint", whole_, static_cast<cl_uint>(count), static_cast<cl_uint>(run),
                             static_cast<cl_uint>(position_ * 0x2545F491U), tally),
               (count + tile * run - 1) / (tile * run) * tile);
}

std::vector<std::uint8_t> ArgumentBuffer::read(const Buffer& buffer, std::size_t offset,
                                               std::size_t size) const {
    std::vector<std::uint8_t> bytes(size);
    if (size > 0) {
        bench_.service().readAt(buffer.get(), offset, std::as_writable_bytes(std::span(bytes)));
        bench_.service().finish();
    }
    return bytes;
}

std::vector<std::uint8_t> ArgumentBuffer::read() const {
    fetchPixels();
    return read(whole_, front_.size(), bytes_);
}

std::vector<std::uint8_t> ArgumentBuffer::readInitial() const {
    return read(pristine_.value(), front_.size(), bytes_);
}

void ArgumentBuffer::checkGuards() const {
    const std::string& name = argument_.parameter.name;
    const std::size_t element = argument_.elementBytes();
    // Each is searched from its far end. Writes that skip elements need not touch the very last.
    const auto isFar = [](std::size_t distance, std::size_t zone) { return distance > zone - zone / 4; };
    if (const auto rear = read(whole_, front_.size() + bytes_, rear_.size()); rear != rear_) {
        const auto distance = static_cast<std::size_t>(
            rear.rend() - std::mismatch(rear.rbegin(), rear.rend(), rear_.rbegin()).first);
        const bool through = isFar(distance, rear.size());
        throw OutOfBounds(
            fmt::format("The kernel wrote past the end of {0}, which has {1} elements, as far as "
                        "{0}[{2}]{3}.",
                        name, bytes_ / element, (bytes_ + distance - 1) / element,
                        through ? " at least" : ""),
            through);
    }
    if (const auto front = read(whole_, 0, front_.size()); front != front_) {
        const auto distance = static_cast<std::size_t>(
            front.end() - std::mismatch(front.begin(), front.end(), front_.begin()).first);
        const bool through = isFar(distance, front.size());
        throw OutOfBounds(fmt::format("The kernel wrote before the start of {0}, as far as {0}[-{1}]{2}.",
                                      name, (distance + element - 1) / element, through ? " at least" : ""),
                          through);
    }
}

} // namespace clgauge
