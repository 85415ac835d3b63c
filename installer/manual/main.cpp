// clgauge_write_manual FOLDER
#include "manual.h"
#include "system/files/atomic_file.h"

#include <cstdio>
#include <exception>

int main(int count, char** words) try {
    using namespace clgauge;
    if (count != 2)
        return 2;
    const std::filesystem::path folder = words[1];
    const manual::Commands commands = cli::commandTable();

    std::filesystem::create_directories(folder / "man1");
    for (const cli::CommandEntry& command : commands)
        writeAtomically(folder / "man1" / ("clgauge-" + command.name + ".1"), manual::commandPage(command));
    writeAtomically(folder / "clgauge.bash", manual::bashCompletion(commands));
    writeAtomically(folder / "clgauge.zsh", manual::zshCompletion(commands));
    writeAtomically(folder / "clgauge.fish", manual::fishCompletion(commands));
    // Last, because the build takes this one to stand for them all.
    writeAtomically(folder / "man1/clgauge.1", manual::overviewPage(commands));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
