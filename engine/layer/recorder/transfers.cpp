#include "layer/recorder/transfers.h"

#include "layer/recorder/commands.h"
#include "layer/recorder/host_regions.h"

#include <type_traits>

namespace clgauge::layer {
namespace {

using logged::CommandKind;
using Extents = const std::size_t*;
using Waits = const cl_event*;

std::uint64_t volumeOf(Extents region) {
    return region ? std::uint64_t{region[0]} * region[1] * region[2] : 0;
}

std::uint64_t imageBytes(cl_mem image, Extents region) {
    return image
               ? volumeOf(region) * queried<std::size_t>(driver.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE)
               : 0;
}

// A write takes a pointer to constant memory, and a read does not.
template <class Host>
CommandFacts hostTransfer(cl_command_type type, std::uint64_t bytes, cl_bool blocking, Host* memory) {
    return {std::is_const_v<Host> ? CommandKind::Write : CommandKind::Read, type, bytes, blocking != CL_FALSE,
            regionAt(memory).bytes > 0 ? logged::HostMemory::Pinned : logged::HostMemory::Pageable};
}

template <auto Entry, cl_command_type Type, class Host>
cl_int transferBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, std::size_t offset,
                      std::size_t bytes, Host* memory, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, hostTransfer(Type, bytes, blocking, memory),
                          driver.*Entry, buffer, blocking, offset, bytes, memory);
}

template <auto Entry, cl_command_type Type, class Host>
cl_int transferRectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking, Extents origin,
                         Extents hostOrigin, Extents region, std::size_t row, std::size_t slice,
                         std::size_t hostRow, std::size_t hostSlice, Host* memory, cl_uint count, Waits waits,
                         cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          hostTransfer(Type, volumeOf(region), blocking, memory), driver.*Entry, buffer,
                          blocking, origin, hostOrigin, region, row, slice, hostRow, hostSlice, memory);
}

template <auto Entry, cl_command_type Type, class Host>
cl_int transferImage(cl_command_queue queue, cl_mem image, cl_bool blocking, Extents origin, Extents region,
                     std::size_t row, std::size_t slice, Host* memory, cl_uint count, Waits waits,
                     cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          hostTransfer(Type, imageBytes(image, region), blocking, memory), driver.*Entry,
                          image, blocking, origin, region, row, slice, memory);
}

cl_int copyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t fromOffset,
                  std::size_t toOffset, std::size_t bytes, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {CommandKind::Copy, CL_COMMAND_COPY_BUFFER, bytes},
                          driver.clEnqueueCopyBuffer, from, to, fromOffset, toOffset, bytes);
}

cl_int copyRectangle(cl_command_queue queue, cl_mem from, cl_mem to, Extents fromOrigin, Extents toOrigin,
                     Extents region, std::size_t fromRow, std::size_t fromSlice, std::size_t toRow,
                     std::size_t toSlice, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Copy, CL_COMMAND_COPY_BUFFER_RECT, volumeOf(region)},
                          driver.clEnqueueCopyBufferRect, from, to, fromOrigin, toOrigin, region, fromRow,
                          fromSlice, toRow, toSlice);
}

cl_int copyImage(cl_command_queue queue, cl_mem from, cl_mem to, Extents fromOrigin, Extents toOrigin,
                 Extents region, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Copy, CL_COMMAND_COPY_IMAGE, imageBytes(from, region)},
                          driver.clEnqueueCopyImage, from, to, fromOrigin, toOrigin, region);
}

cl_int copyImageToBuffer(cl_command_queue queue, cl_mem from, cl_mem to, Extents origin, Extents region,
                         std::size_t offset, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Copy, CL_COMMAND_COPY_IMAGE_TO_BUFFER, imageBytes(from, region)},
                          driver.clEnqueueCopyImageToBuffer, from, to, origin, region, offset);
}

cl_int copyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t offset, Extents origin,
                         Extents region, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Copy, CL_COMMAND_COPY_BUFFER_TO_IMAGE, imageBytes(to, region)},
                          driver.clEnqueueCopyBufferToImage, from, to, offset, origin, region);
}

cl_int fillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, std::size_t patternBytes,
                  std::size_t offset, std::size_t bytes, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {CommandKind::Fill, CL_COMMAND_FILL_BUFFER, bytes},
                          driver.clEnqueueFillBuffer, buffer, pattern, patternBytes, offset, bytes);
}

cl_int fillImage(cl_command_queue queue, cl_mem image, const void* colour, Extents origin, Extents region,
                 cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Fill, CL_COMMAND_FILL_IMAGE, imageBytes(image, region)},
                          driver.clEnqueueFillImage, image, colour, origin, region);
}

void* issueMap(const Enqueue& enqueue, const CommandFacts& facts, cl_int* status, auto function,
               auto... arguments) {
    void* mapped = nullptr;
    const cl_int result = issueCommand(enqueue, facts, [&](cl_event* event) {
        cl_int own = CL_SUCCESS;
        mapped = function(enqueue.queue, arguments..., enqueue.waitCount, enqueue.waits, event, &own);
        return own;
    });
    if (status)
        *status = result;
    addRegion(mapped, static_cast<std::size_t>(facts.bytes), false);
    return mapped;
}

void* mapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                std::size_t offset, std::size_t bytes, cl_uint count, Waits waits, cl_event* event,
                cl_int* status) {
    return issueMap({queue, count, waits, event},
                    {CommandKind::Map, CL_COMMAND_MAP_BUFFER, bytes, blocking != CL_FALSE}, status,
                    driver.clEnqueueMapBuffer, buffer, blocking, flags, offset, bytes);
}

void* mapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, Extents origin,
               Extents region, std::size_t* row, std::size_t* slice, cl_uint count, Waits waits,
               cl_event* event, cl_int* status) {
    return issueMap({queue, count, waits, event},
                    {CommandKind::Map, CL_COMMAND_MAP_IMAGE, imageBytes(image, region), blocking != CL_FALSE},
                    status, driver.clEnqueueMapImage, image, blocking, flags, origin, region, row, slice);
}

cl_int unmapObject(cl_command_queue queue, cl_mem object, void* mapped, cl_uint count, Waits waits,
                   cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Unmap, CL_COMMAND_UNMAP_MEM_OBJECT, removeRegion(mapped)},
                          driver.clEnqueueUnmapMemObject, object, mapped);
}

cl_int migrateObjects(cl_command_queue queue, cl_uint objectCount, const cl_mem* objects,
                      cl_mem_migration_flags flags, cl_uint count, Waits waits, cl_event* event) {
    std::uint64_t bytes = 0;
    for (cl_uint index = 0; objects && index < objectCount; ++index)
        bytes += queried<std::size_t>(driver.clGetMemObjectInfo, objects[index], CL_MEM_SIZE);
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Migrate, CL_COMMAND_MIGRATE_MEM_OBJECTS, bytes},
                          driver.clEnqueueMigrateMemObjects, objectCount, objects, flags);
}

void* allocateSvm(cl_context context, cl_svm_mem_flags flags, std::size_t bytes, cl_uint alignment) {
    CallTime spent;
    void* memory = driver.clSVMAlloc(context, flags, bytes, alignment);
    spent.end();
    logHostCall(logged::HostWork::CreateMemory, spent);
    addRegion(memory, bytes, true);
    return memory;
}

void freeSvm(cl_context context, void* memory) {
    removeRegion(memory);
    driver.clSVMFree(context, memory);
}

cl_int enqueueFreeSvm(cl_command_queue queue, cl_uint pointerCount, void** pointers,
                      void(CL_CALLBACK* release)(cl_command_queue, cl_uint, void**, void*), void* data,
                      cl_uint count, Waits waits, cl_event* event) {
    for (cl_uint index = 0; pointers && !release && index < pointerCount; ++index)
        removeRegion(pointers[index]);
    return forwardCommand({queue, count, waits, event}, {.type = CL_COMMAND_SVM_FREE},
                          driver.clEnqueueSVMFree, pointerCount, pointers, release, data);
}

cl_int copySvm(cl_command_queue queue, cl_bool blocking, void* to, const void* from, std::size_t bytes,
               cl_uint count, Waits waits, cl_event* event) {
    CommandFacts facts{CommandKind::Copy, CL_COMMAND_SVM_MEMCPY, bytes, blocking != CL_FALSE};
    if (const bool toSvm = regionAt(to).isSvm; toSvm != regionAt(from).isSvm)
        facts = toSvm ? hostTransfer(facts.type, bytes, blocking, from)
                      : hostTransfer(facts.type, bytes, blocking, to);
    return forwardCommand({queue, count, waits, event}, facts, driver.clEnqueueSVMMemcpy, blocking, to, from,
                          bytes);
}

cl_int fillSvm(cl_command_queue queue, void* memory, const void* pattern, std::size_t patternBytes,
               std::size_t bytes, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {CommandKind::Fill, CL_COMMAND_SVM_MEMFILL, bytes},
                          driver.clEnqueueSVMMemFill, memory, pattern, patternBytes, bytes);
}

cl_int mapSvm(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* memory, std::size_t bytes,
              cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Map, CL_COMMAND_SVM_MAP, bytes, blocking != CL_FALSE},
                          driver.clEnqueueSVMMap, blocking, flags, memory, bytes);
}

cl_int unmapSvm(cl_command_queue queue, void* memory, cl_uint count, Waits waits, cl_event* event) {
    return forwardCommand({queue, count, waits, event}, {CommandKind::Unmap, CL_COMMAND_SVM_UNMAP},
                          driver.clEnqueueSVMUnmap, memory);
}

cl_int migrateSvm(cl_command_queue queue, cl_uint pointerCount, const void** pointers, Extents sizes,
                  cl_mem_migration_flags flags, cl_uint count, Waits waits, cl_event* event) {
    std::uint64_t bytes = 0;
    for (cl_uint index = 0; pointers && index < pointerCount; ++index)
        bytes += sizes && sizes[index] > 0 ? sizes[index] : regionAt(pointers[index]).bytes;
    return forwardCommand({queue, count, waits, event},
                          {CommandKind::Migrate, CL_COMMAND_SVM_MIGRATE_MEM, bytes},
                          driver.clEnqueueSVMMigrateMem, pointerCount, pointers, sizes, flags);
}

} // namespace

void hookTransfers(cl_icd_dispatch& table) {
    using Table = cl_icd_dispatch;
    hook<transferBuffer<&Table::clEnqueueReadBuffer, CL_COMMAND_READ_BUFFER, void>>(
        table.clEnqueueReadBuffer);
    hook<transferBuffer<&Table::clEnqueueWriteBuffer, CL_COMMAND_WRITE_BUFFER, const void>>(
        table.clEnqueueWriteBuffer);
    hook<transferRectangle<&Table::clEnqueueReadBufferRect, CL_COMMAND_READ_BUFFER_RECT, void>>(
        table.clEnqueueReadBufferRect);
    hook<transferRectangle<&Table::clEnqueueWriteBufferRect, CL_COMMAND_WRITE_BUFFER_RECT, const void>>(
        table.clEnqueueWriteBufferRect);
    hook<transferImage<&Table::clEnqueueReadImage, CL_COMMAND_READ_IMAGE, void>>(table.clEnqueueReadImage);
    hook<transferImage<&Table::clEnqueueWriteImage, CL_COMMAND_WRITE_IMAGE, const void>>(
        table.clEnqueueWriteImage);
    hook<copyBuffer>(table.clEnqueueCopyBuffer);
    hook<copyRectangle>(table.clEnqueueCopyBufferRect);
    hook<copyImage>(table.clEnqueueCopyImage);
    hook<copyImageToBuffer>(table.clEnqueueCopyImageToBuffer);
    hook<copyBufferToImage>(table.clEnqueueCopyBufferToImage);
    hook<fillBuffer>(table.clEnqueueFillBuffer);
    hook<fillImage>(table.clEnqueueFillImage);
    hook<mapBuffer>(table.clEnqueueMapBuffer);
    hook<mapImage>(table.clEnqueueMapImage);
    hook<unmapObject>(table.clEnqueueUnmapMemObject);
    hook<migrateObjects>(table.clEnqueueMigrateMemObjects);
    hook<allocateSvm>(table.clSVMAlloc);
    hook<freeSvm>(table.clSVMFree);
    hook<enqueueFreeSvm>(table.clEnqueueSVMFree);
    hook<copySvm>(table.clEnqueueSVMMemcpy);
    hook<fillSvm>(table.clEnqueueSVMMemFill);
    hook<mapSvm>(table.clEnqueueSVMMap);
    hook<unmapSvm>(table.clEnqueueSVMUnmap);
    hook<migrateSvm>(table.clEnqueueSVMMigrateMem);
}

} // namespace clgauge::layer
