#include "system/processes/process_texts.h"

#include <fmt/core.h>
#include <uv.h>

#include <csignal>

namespace clgauge {

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& variables) {
    std::vector<std::string> lines;
    uv_env_item_t* items = nullptr;
    int count = 0;
    uv_os_environ(&items, &count);
    for (int index = 0; index < count; ++index) {
        if (!variables.contains(items[index].name))
            lines.push_back(fmt::format("{}={}", items[index].name, items[index].value));
    }
    uv_os_free_environ(items, count);
    for (const auto& [name, value] : variables)
        lines.push_back(fmt::format("{}={}", name, value));
    return lines;
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index)
        pointers[index] = texts[index].data();
    return pointers;
}

std::string describeEnding(std::int64_t status, int signal) {
    static const std::map<int, std::string> names{
#ifndef _WIN32
        {SIGBUS, "SIGBUS"},   {SIGHUP, "SIGHUP"},   {SIGPIPE, "SIGPIPE"}, {SIGQUIT, "SIGQUIT"},
#endif
        {SIGSEGV, "SIGSEGV"}, {SIGABRT, "SIGABRT"}, {SIGILL, "SIGILL"},   {SIGFPE, "SIGFPE"},
        {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}, {SIGINT, "SIGINT"}};
    if (signal != 0)
        return names.contains(signal) ? names.at(signal) : fmt::format("signal {}", signal);
    // Windows reports a crash as its exception code.
    return status > 255 ? fmt::format("exception {:#x}", status) : fmt::format("exit status {}", status);
}

} // namespace clgauge
