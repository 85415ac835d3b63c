#include "supervisor/environment.h"

#include "model/text.h"
#include "model/version.h"

#include <fmt/chrono.h>
#include <uv.h>

namespace clgauge {

std::string currentTime() {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

Environment currentEnvironment() {
    Environment environment{.version = std::string(version()), .started = currentTime()};
    uv_utsname_t system{};
    if (uv_os_uname(&system) == 0)
        environment.system = fmt::format("{} {} {}", system.sysname, system.release, system.machine);
    uv_cpu_info_t* processors = nullptr;
    int count = 0;
    if (uv_cpu_info(&processors, &count) == 0 && count > 0)
        environment.processor = fmt::format("{}, {} logical cores", trimmed(processors[0].model), count);
    uv_free_cpu_info(processors, count);
    return environment;
}

} // namespace clgauge
