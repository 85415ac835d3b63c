#include "cli/terminal/terminal.h"

#include "cli/terminal/text_layout.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace clgauge::cli {
namespace {

#ifdef _WIN32
HANDLE handleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool readerLeft(int error) {
    return error == EINVAL || error == EPIPE;
}

bool prepareTerminal(std::FILE* stream) {
    // The console's code page outlives the program.
    static const struct CodePage {
        UINT before = GetConsoleOutputCP();
        ~CodePage() { SetConsoleOutputCP(before); }
    } restorer;
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) && SetConsoleOutputCP(CP_UTF8) &&
           SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::size_t columnsOf(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    GetConsoleScreenBufferInfo(handleOf(stream), &screen);
    return static_cast<std::size_t>(screen.dwSize.X);
}
#else
bool readerLeft(int error) {
    return error == EPIPE;
}

bool prepareTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::size_t columnsOf(std::FILE* stream) {
    winsize size{};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col;
}
#endif

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// errno is long overwritten when the program ends.
int& outputError() {
    static int error = 0;
    return error;
}

} // namespace

Terminal::Terminal(std::FILE* stream)
    : stream_(stream), interactive_(variable("TERM") != "dumb" && prepareTerminal(stream)),
      colour_(interactive_ && variable("NO_COLOR").empty()) {}

Terminal::Terminal(std::FILE* stream, const Terminal& earlier) : Terminal(stream) {
    used_ = earlier.used_;
}

std::size_t Terminal::width() const {
    if (!interactive_)
        return std::size_t{1} << 30U;
    const std::size_t columns = columnsOf(stream_);
    return columns == 0 ? 80 : std::max<std::size_t>(columns, 20);
}

std::string Terminal::rendered(const std::vector<Span>& spans) const {
    // In the order of Tone. A device keeps its hue from the window and the report.
    constexpr auto codes = std::to_array<std::string_view>({"", "1", "2", "32", "33", "31", "38;5;32"});
    constexpr auto hues = std::to_array<std::string_view>(
        {"38;5;32", "38;5;166", "38;5;36", "38;5;169", "38;5;172", "38;5;74", "38;5;98", "38;5;244"});
    std::string text;
    for (const Span& span : spans) {
        const std::string_view code =
            span.colour ? hues.at(*span.colour % hues.size()) : codes.at(static_cast<std::size_t>(span.tone));
        if (colour_ && !code.empty() && !span.text.empty())
            text += fmt::format("\x1b[{}m{}\x1b[0m", code, inert(span.text));
        else
            text += inert(span.text);
    }
    return text.erase(text.find_last_not_of(' ') + 1);
}

// Flushed at once, so that standard output and standard error keep their order in one log.
void Terminal::write(std::string_view bytes) {
    used_ = true;
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
    if ((!written || std::fflush(stream_) != 0) && stream_ == stdout)
        outputError() = errno;
}

void Terminal::line(const std::vector<Span>& spans) {
    write(rendered(spans) + '\n');
}

void Terminal::paragraph(const Span& body, const Span& lead) {
    wrap({body}, lead);
}

void Terminal::wrap(const doc::Text& body, const Span& lead) {
    constexpr std::size_t readable = 120;
    const std::size_t indent = displayWidth(lead.text);
    const std::size_t room = interactive_ ? std::min(width(), readable) : width();
    Span start = lead;
    for (doc::Text& text : wrappedSpans(body, room - std::min(indent, room / 2))) {
        text.insert(text.begin(), start);
        line(text);
        start = {std::string(indent, ' ')};
    }
}

void Terminal::gap() {
    if (used_)
        line();
}

void Terminal::heading(const std::string& text, Tone tone) {
    gap();
    paragraph({text, tone});
}

void Terminal::repaint(const std::vector<Span>& spans) {
    write("\r" + rendered(spans) + "\x1b[K");
}

// JSON escapes the first block of control characters, but not DEL and the second.
void Terminal::document(std::string_view json) {
    if (interactive_)
        write(inert(json));
    else
        write(json);
}

std::string bar(double share, std::size_t width) {
    constexpr std::array blocks{"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    auto eighths = static_cast<std::size_t>(
        share > 0 ? std::ceil(std::min(share, 1.0) * 8 * static_cast<double>(width)) : 0);
    std::string text;
    while (eighths > 0) {
        const std::size_t filled = std::min<std::size_t>(eighths, 8);
        text += blocks.at(filled - 1);
        eighths -= filled;
    }
    return text;
}

void checkStandardOutput() {
    if (std::fflush(stdout) != 0)
        outputError() = errno;
    if (outputError() != 0 && !readerLeft(outputError()))
        throw InputError(fmt::format("Cannot write to standard output: {}.",
                                     std::generic_category().message(outputError())));
}

} // namespace clgauge::cli
