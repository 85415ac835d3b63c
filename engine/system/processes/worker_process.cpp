#include "system/processes/worker_process.h"

#include "system/files/scratch_folder.h"
#include "system/files/utf8_path.h"
#include "system/processes/awake_clock.h"
#include "system/processes/process_texts.h"
#include "system/processes/worker_error.h"
#include "text/strings.h"

#include <fmt/core.h>
#include <uv.h>

#include <array>
#include <csignal>
#include <mutex>
#include <utility>

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace clgauge {
namespace {

#ifdef _WIN32
// libuv's job object ends the worker with this process. What a driver or a launcher starts is outside it.
constexpr unsigned spawnFlags = UV_PROCESS_WINDOWS_HIDE;

void signalAll(uv_process_t& process, int signal) {
    uv_process_kill(&process, signal);
}

void killAndForget(uv_process_t& process, bool exited, int signal) {
    if (!exited)
        signalAll(process, signal);
}
#else
// A process group of its own keeps the terminal's Ctrl-C from the worker, and lets one signal reach the
// linkers that a driver starts.
constexpr unsigned spawnFlags = UV_PROCESS_DETACHED;

void signalAll(uv_process_t& process, int signal) {
    uv_kill(-process.pid, signal);
}

void killAndForget(uv_process_t& process, bool exited, int signal) {
    static std::mutex mutex;
    static std::vector<int> dying;
    signalAll(process, signal);
    const std::scoped_lock lock(mutex);
    if (!exited)
        dying.push_back(process.pid);
    std::erase_if(dying, [](int pid) { return waitpid(pid, nullptr, WNOHANG) != 0; });
}
#endif

struct Write {
    uv_write_t request{};
    std::string text;
};

} // namespace

struct WorkerProcess::State {
    uv_loop_t loop{};
    uv_process_t process{};
    uv_timer_t timer{};
    uv_async_t waker{};
    std::array<uv_pipe_t, 3> pipes{};
    std::array<char, 65536> buffer{};
    std::string output;
    std::string errors;
    std::optional<std::string> ending;
    std::optional<std::int64_t> exitStatus;
    bool killed = false;
    bool arrived = false;
    int lastSignal = SIGKILL; ///< None, once a launcher has had its own.
    AwakeClock clock;

    State() {
        if (const int error = uv_loop_init(&loop); error != 0)
            throw WorkerError(fmt::format("Cannot start a worker: {}.", uv_strerror(error)));
        loop.data = this;
        uv_timer_init(&loop, &timer);
        uv_async_init(&loop, &waker, nullptr);
        for (uv_pipe_t& pipe : pipes)
            uv_pipe_init(&loop, &pipe, 0);
    }

    ~State() {
        uv_walk(
            &loop,
            [](uv_handle_t* handle, void*) {
                if (!uv_is_closing(handle))
                    uv_close(handle, nullptr);
            },
            nullptr);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    uv_stream_t* stream(std::size_t descriptor) {
        return reinterpret_cast<uv_stream_t*>(&pipes.at(descriptor));
    }

    static State& of(const auto* handle) { return *static_cast<State*>(handle->loop->data); }

    static void lend(uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* lent) {
        auto& space = of(handle).buffer;
        *lent = uv_buf_init(space.data(), static_cast<unsigned>(space.size()));
    }

    static void receive(uv_stream_t* from, ssize_t count, const uv_buf_t* filled) {
        if (count <= 0)
            return;
        State& state = of(from);
        const std::string_view text(filled->base, static_cast<std::size_t>(count));
        if (from == state.stream(1)) {
            state.output += text;
            state.arrived = true;
        } else {
            appendBounded(state.errors, text);
        }
    }
};

// The two loaders differ. ocl-icd takes an OCL_ICD_VENDORS that is no folder as the one library to load;
// the Khronos loader finds no folder there and loads OCL_ICD_FILENAMES. So both see one driver, without a
// temporary vendors folder that a killed process would leave behind.
ProcessCommand workerCommand(const std::filesystem::path& program, const std::string& library) {
    ProcessCommand command{.words = {toUtf8(program)},
                           .variables = {{"LC_ALL", "C"}, {"OCL_ICD_PLATFORM_SORT", "none"}},
                           .scratch = newScratchName()};
    command.variables[scratchVariable] = command.scratch;
    if (!library.empty()) {
        command.variables["OCL_ICD_VENDORS"] = library;
        command.variables["OCL_ICD_FILENAMES"] = library;
    }
    return command;
}

WorkerProcess::WorkerProcess(ProcessCommand command)
    : state_(std::make_unique<State>()), scratch_(command.scratch) {
#ifndef _WIN32
    // Writing to a worker that has just crashed must not end this process too.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    std::vector<std::string> lines = environmentWith(command.variables);
    std::vector<char*> environment = pointersTo(lines);
    std::vector<char*> arguments = pointersTo(command.words);
    std::array<uv_stdio_container_t, 3> streams{};
    for (std::size_t index = 0; index < streams.size(); ++index) {
        streams.at(index).flags =
            static_cast<uv_stdio_flags>(UV_CREATE_PIPE | (index == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE));
        streams.at(index).data.stream = state_->stream(index);
    }

    uv_process_options_t options{};
    options.file = arguments.front();
    options.args = arguments.data();
    options.env = environment.data();
    options.flags = spawnFlags;
    options.stdio = streams.data();
    options.stdio_count = static_cast<int>(streams.size());
    options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
        State::of(process).ending = describeEnding(status, signal);
        if (signal == 0)
            State::of(process).exitStatus = status;
        State::of(process).killed = signal == SIGTERM || signal == SIGKILL;
        State::of(process).arrived = true;
    };
    if (const int error = uv_spawn(&state_->loop, &state_->process, &options); error != 0)
        throw WorkerError(
            fmt::format("Cannot start {}: {}.{}", options.file, uv_strerror(error),
                        command.isLauncher ? "" : " clgauge needs it in the same folder as itself."));
    if (command.isLauncher)
        state_->lastSignal = SIGTERM;
    uv_read_start(state_->stream(1), State::lend, State::receive);
    uv_read_start(state_->stream(2), State::lend, State::receive);
}

WorkerProcess::~WorkerProcess() {
    killAndForget(state_->process, state_->ending.has_value(), state_->lastSignal);
    if (!scratch_.empty())
        removeScratchFolder(scratch_);
}

void WorkerProcess::write(std::string text) {
    auto write = std::make_unique<Write>(Write{{}, std::move(text)});
    const uv_buf_t buffer = uv_buf_init(write->text.data(), static_cast<unsigned>(write->text.size()));
    // A write that fails means a dead worker, which ending() tells.
    const auto finished = [](uv_write_t* request, int) {
        const std::unique_ptr<Write> owner(static_cast<Write*>(request->data));
    };
    if (uv_write(&write->request, state_->stream(0), &buffer, 1, finished) == 0) {
        Write* pending = write.release();
        pending->request.data = pending;
    }
}

void WorkerProcess::wait(std::chrono::milliseconds limit) {
    state_->arrived = false;
    uv_update_time(&state_->loop);
    // The timer repeats, or the loop would block for good if it fell due just before the poll.
    const auto period = static_cast<std::uint64_t>(limit.count());
    uv_timer_start(
        &state_->timer, [](uv_timer_t*) {}, period, period);
    uv_run(&state_->loop, state_->ending ? UV_RUN_NOWAIT : UV_RUN_ONCE);
    uv_timer_stop(&state_->timer);
}

std::optional<std::int64_t> WorkerProcess::exitStatus() const {
    return state_->exitStatus;
}

bool WorkerProcess::killed() const {
    return state_->killed;
}

void WorkerProcess::wake() {
    uv_async_send(&state_->waker);
}

void WorkerProcess::dismiss(std::chrono::milliseconds grace) {
    const auto waitFor = [&](std::chrono::milliseconds limit) {
        for (const auto end = now() + limit; !state_->ending && now() < end; state_->output.clear())
            wait(std::chrono::milliseconds(50));
    };
    uv_close(reinterpret_cast<uv_handle_t*>(state_->stream(0)), nullptr);
    waitFor(grace);
    signalAll(state_->process, SIGTERM);
    state_->lastSignal = 0;
    waitFor(std::chrono::seconds(5));
}

std::chrono::steady_clock::time_point WorkerProcess::now() {
    return state_->clock.now();
}

std::string& WorkerProcess::output() {
    return state_->output;
}

std::string WorkerProcess::takeErrors() {
    return std::exchange(state_->errors, {});
}

// Not the end of the pipe: a child of the driver's may hold that open.
std::optional<std::string> WorkerProcess::ending() const {
    return state_->arrived ? std::nullopt : state_->ending;
}

} // namespace clgauge
