#include "cli/command_line.h"
#include "cli/terminal/terminal.h"
#include "system/files/utf8_path.h"
#include "system/processes/standard_streams.h"
#include "system/processes/worker_error.h"
#include "text/input_error.h"

#include <exception>

namespace clgauge::cli {
namespace {

ExitStatus complain(const std::exception& error, ExitStatus status) {
    Terminal(stderr).paragraph({error.what(), Tone::Bad});
    return status;
}

ExitStatus execute(const std::vector<std::string>& words) {
    fillClosedStreams();
    outliveFailedWrites();
    try {
        const std::optional<Arguments> arguments = parseArguments(words);
        const ExitStatus status = arguments ? arguments->command(*arguments) : ExitStatus::Done;
        checkStandardOutput();
        return status;
    } catch (const InputError& error) {
        return complain(error, ExitStatus::BadUsage);
    } catch (const WorkerError& error) {
        return complain(error, ExitStatus::NoDevice);
    } catch (const std::exception& error) {
        return complain(error, ExitStatus::WentWrong);
    }
}

} // namespace
} // namespace clgauge::cli

#ifdef _WIN32
int wmain(int count, wchar_t** values) {
#else
int main(int count, char** values) {
#endif
    std::vector<std::string> words;
    for (int index = 1; index < count; ++index)
        words.push_back(clgauge::toUtf8(values[index]));
    return static_cast<int>(clgauge::cli::execute(words));
}
