#ifdef _WIN32

#include "supervisor/recording/child_output.h"
#include "supervisor/recording/child_program.h"
#include "system/files/utf8_path.h"
#include "system/processes/process_texts.h"

#include <uv.h>

#include <array>
#include <csignal>

namespace clgauge {
namespace {

// The console tells the program too. A handler, unlike ignoring, is not inherited.
BOOL WINAPI outliveInterrupt(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

} // namespace

struct ChildProgram::State {
    uv_loop_t loop{};
    uv_process_t process{};
    uv_timer_t timer{};
    std::array<uv_pipe_t, 2> pipes{};
    std::array<char, 65536> buffer{};
    HANDLE job = CreateJobObjectW(nullptr, nullptr); ///< Holds its children too.
    std::string printed;
    std::optional<ChildExit> exit;
    bool running = false;

    ~State() {
        if (running)
            end();
        SetConsoleCtrlHandler(outliveInterrupt, FALSE);
        CloseHandle(job);
        if (!loop.data)
            return;
        uv_walk(
            &loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }

    void end() {
        TerminateJobObject(job, 1);
        uv_process_kill(&process, SIGKILL);
    }

    static State& of(const auto* handle) { return *static_cast<State*>(handle->loop->data); }

    static void exited(uv_process_t* ended, std::int64_t status, int /*signal*/) {
        of(ended).exit = {status, 0, std::chrono::steady_clock::now()};
        of(ended).running = false;
        uv_stop(ended->loop);
    }

    void listen(uv_pipe_t& pipe) {
        uv_read_start(
            reinterpret_cast<uv_stream_t*>(&pipe),
            [](uv_handle_t* handle, std::size_t, uv_buf_t* lent) {
                *lent =
                    uv_buf_init(of(handle).buffer.data(), static_cast<unsigned>(of(handle).buffer.size()));
            },
            [](uv_stream_t* from, ssize_t count, const uv_buf_t* filled) {
                if (count > 0)
                    appendToTail(of(from).printed, {filled->base, static_cast<std::size_t>(count)});
            });
    }

    void run(std::chrono::milliseconds limit) {
        uv_update_time(&loop);
        uv_timer_start(
            &timer, [](uv_timer_t* due) { uv_stop(due->loop); }, static_cast<std::uint64_t>(limit.count()),
            1);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_timer_stop(&timer);
    }
};

ChildProgram::ChildProgram(const ProgramRequest& request, const std::map<std::string, std::string>& variables)
    : state_(std::make_unique<State>()) {
    const auto check = [&](int error) {
        if (error != 0)
            refuseFile("start", pathFromUtf8(request.words.front()), uv_strerror(error));
    };
    check(uv_loop_init(&state_->loop));
    state_->loop.data = state_.get();
    uv_timer_init(&state_->loop, &state_->timer);

    std::array<uv_stdio_container_t, 3> streams{};
    for (std::size_t index = 0; index < streams.size(); ++index) {
        if (request.inTerminal) {
            streams[index].flags = UV_INHERIT_FD;
            streams[index].data.fd = static_cast<int>(index);
        } else if (index > 0) {
            uv_pipe_init(&state_->loop, &state_->pipes[index - 1], 0);
            streams[index].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
            streams[index].data.stream = reinterpret_cast<uv_stream_t*>(&state_->pipes[index - 1]);
        }
    }
    std::vector<std::string> words = request.words;
    std::vector<std::string> lines = environmentWith(variables);
    std::vector<char*> arguments = pointersTo(words);
    std::vector<char*> environment = pointersTo(lines);
    const std::string folder = toUtf8(request.folder);
    const uv_process_options_t options{
        .exit_cb = State::exited,
        .file = arguments.front(),
        .args = arguments.data(),
        .env = environment.data(),
        .cwd = folder.empty() ? nullptr : folder.c_str(),
        .flags = request.inTerminal ? 0U : unsigned{UV_PROCESS_WINDOWS_HIDE_CONSOLE},
        .stdio_count = static_cast<int>(streams.size()),
        .stdio = streams.data()};
    if (request.inTerminal)
        SetConsoleCtrlHandler(outliveInterrupt, TRUE);
    check(uv_spawn(&state_->loop, &state_->process, &options));
    state_->running = true;
    if (request.inTerminal)
        return;
    AssignProcessToJobObject(state_->job, state_->process.process_handle);
    for (uv_pipe_t& pipe : state_->pipes)
        state_->listen(pipe);
}

ChildProgram::~ChildProgram() = default;

std::optional<ChildExit> ChildProgram::wait(std::chrono::milliseconds limit, std::string& output) {
    state_->run(limit);
    // For its last words.
    if (state_->exit)
        state_->run(std::chrono::milliseconds(20));
    appendToTail(output, state_->printed);
    state_->printed.clear();
    return state_->exit;
}

// Windows has no way to ask that every program heeds.
void ChildProgram::askToEnd() {
    kill();
}

void ChildProgram::kill() {
    state_->end();
}

int endLike(const ProgramEnding& ending) {
    return ending.status;
}

} // namespace clgauge

#endif
