#include "recording/log/records.h"

#include <CL/cl.h>
#include <fmt/core.h>

#include <map>

namespace clgauge::logged {

std::string commandName(std::uint32_t type) {
    static const std::map<std::uint32_t, const char*> names{
        {CL_COMMAND_NDRANGE_KERNEL, "Kernel"},
        {CL_COMMAND_TASK, "Task"},
        {CL_COMMAND_NATIVE_KERNEL, "Native kernel"},
        {CL_COMMAND_READ_BUFFER, "Read buffer"},
        {CL_COMMAND_WRITE_BUFFER, "Write buffer"},
        {CL_COMMAND_COPY_BUFFER, "Copy buffer"},
        {CL_COMMAND_READ_IMAGE, "Read image"},
        {CL_COMMAND_WRITE_IMAGE, "Write image"},
        {CL_COMMAND_COPY_IMAGE, "Copy image"},
        {CL_COMMAND_COPY_IMAGE_TO_BUFFER, "Copy image to buffer"},
        {CL_COMMAND_COPY_BUFFER_TO_IMAGE, "Copy buffer to image"},
        {CL_COMMAND_MAP_BUFFER, "Map buffer"},
        {CL_COMMAND_MAP_IMAGE, "Map image"},
        {CL_COMMAND_UNMAP_MEM_OBJECT, "Unmap"},
        {CL_COMMAND_MARKER, "Marker"},
        {CL_COMMAND_ACQUIRE_GL_OBJECTS, "Acquire from OpenGL"},
        {CL_COMMAND_RELEASE_GL_OBJECTS, "Release to OpenGL"},
        {CL_COMMAND_READ_BUFFER_RECT, "Read rectangle"},
        {CL_COMMAND_WRITE_BUFFER_RECT, "Write rectangle"},
        {CL_COMMAND_COPY_BUFFER_RECT, "Copy rectangle"},
        {CL_COMMAND_BARRIER, "Barrier"},
        {CL_COMMAND_MIGRATE_MEM_OBJECTS, "Migrate"},
        {CL_COMMAND_FILL_BUFFER, "Fill buffer"},
        {CL_COMMAND_FILL_IMAGE, "Fill image"},
        {CL_COMMAND_SVM_FREE, "Free SVM"},
        {CL_COMMAND_SVM_MEMCPY, "Copy SVM"},
        {CL_COMMAND_SVM_MEMFILL, "Fill SVM"},
        {CL_COMMAND_SVM_MAP, "Map SVM"},
        {CL_COMMAND_SVM_UNMAP, "Unmap SVM"},
        {CL_COMMAND_SVM_MIGRATE_MEM, "Migrate SVM"}};
    const auto found = names.find(type);
    return found != names.end() ? found->second : fmt::format("Command {:#x}", type);
}

std::string nameOf(HostWork work) {
    switch (work) {
    case HostWork::Finish:
        return "clFinish";
    case HostWork::WaitForEvents:
        return "clWaitForEvents";
    case HostWork::Flush:
        return "clFlush";
    case HostWork::FindDevices:
        return "Find devices";
    case HostWork::CreateContext:
        return "Create context";
    case HostWork::CreateQueue:
        return "Create queue";
    case HostWork::CreateMemory:
        return "Create memory";
    case HostWork::CreateKernel:
        return "Create kernel";
    case HostWork::Layer:
        return "clgauge itself";
    }
    return {};
}

} // namespace clgauge::logged
