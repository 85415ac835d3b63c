#include "worker/program/last_words.h"

#include "worker/opencl/api.h"

#include <array>
#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace clgauge {
namespace {

const Channel* listener = nullptr;

// A protocol::InCall, written out by hand because the heap may be what broke.
void sayLastWords() {
    const char* call = cl::callInProgress.exchange(nullptr);
    if (!call)
        return;
    std::array<char, 128> line{};
    std::size_t length = 0;
    for (const std::string_view part : {R"({"type":"in-call","call":")", call, "\"}\n"})
        length += part.copy(line.data() + length, line.size() - length);
    listener->writeRaw({line.data(), length});
}

extern "C" void onFatalSignal(int number) {
    sayLastWords();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace

void sendLastWordsOn(const Channel& channel) {
    listener = &channel;
    std::atexit(sayLastWords);
    reclaimAbortSignal();
#ifdef _WIN32
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* exception) -> LONG {
        sayLastWords();
        TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
        return EXCEPTION_EXECUTE_HANDLER;
    });
#else
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    // A compiler that recurses without end leaves no stack for the handler.
    static std::array<char, 1 << 17> spare;
    stack_t stack{};
    stack.ss_sp = spare.data();
    stack.ss_size = spare.size();
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_handler = onFatalSignal;
    action.sa_flags = SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
        sigaction(number, &action, nullptr);
#endif
}

void reclaimAbortSignal() {
    std::signal(SIGABRT, onFatalSignal);
}

} // namespace clgauge
