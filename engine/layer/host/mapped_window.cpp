#include "layer/host/mapped_window.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <cerrno>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>
#endif

namespace clgauge::layer {

#ifdef _WIN32

std::uint8_t* MappedWindow::append(const std::filesystem::path& file, std::uint64_t offset) {
    close();
    HANDLE opened = CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                offset == 0 ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_TEMPORARY, nullptr);
    if (opened == INVALID_HANDLE_VALUE)
        return nullptr;
    const std::uint64_t end = offset + size;
    if (HANDLE mapping = CreateFileMappingW(opened, nullptr, PAGE_READWRITE, static_cast<DWORD>(end >> 32U),
                                            static_cast<DWORD>(end), nullptr)) {
        view_ = MapViewOfFile(mapping, FILE_MAP_WRITE, static_cast<DWORD>(offset >> 32U),
                              static_cast<DWORD>(offset), size);
        CloseHandle(mapping);
    }
    CloseHandle(opened);
    return static_cast<std::uint8_t*>(view_);
}

void MappedWindow::close() {
    if (view_)
        UnmapViewOfFile(view_);
    view_ = nullptr;
}

#else

namespace {

// Writing past the limit raises SIGXFSZ.
bool withinFileLimit(std::uint64_t end) {
    rlimit limit{};
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY || end <= limit.rlim_cur;
}

bool writeAll(int descriptor, const std::vector<char>& bytes, std::uint64_t offset) {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count =
            pwrite(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count > 0)
            done += static_cast<std::size_t>(count);
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

} // namespace

std::uint8_t* MappedWindow::append(const std::filesystem::path& file, std::uint64_t offset) {
    close();
    const std::vector<char> zeros(size);
    const int descriptor =
        open(file.c_str(), O_RDWR | O_CLOEXEC | (offset == 0 ? O_CREAT | O_EXCL : 0), 0600);
    if (descriptor < 0)
        return nullptr;
    if (withinFileLimit(offset + size) && writeAll(descriptor, zeros, offset)) {
        void* view =
            mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, static_cast<off_t>(offset));
        view_ = view == MAP_FAILED ? nullptr : view;
    }
    ::close(descriptor);
    return static_cast<std::uint8_t*>(view_);
}

void MappedWindow::close() {
    if (view_)
        munmap(view_, size);
    view_ = nullptr;
}

#endif

} // namespace clgauge::layer
