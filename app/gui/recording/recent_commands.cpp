#include "gui/recording/recent_commands.h"

#include "command_lines/program_command.h"
#include "gui/style/plain_text.h"
#include "text/lists.h"

#include <QFileInfo>
#include <QSettings>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* recentCommandsKey = "recorded-commands";
constexpr int mostRecentCommands = 40;

bool startsProgram(const TypedCommand& command, const QString& program) {
    std::vector<std::string> words;
    problemOf([&] { words = programWords(command.line.toStdString()); });
    return !words.empty() && QFileInfo(QString::fromStdString(words.front())).fileName() == program;
}

} // namespace

std::vector<TypedCommand> recentCommands() {
    std::vector<TypedCommand> commands;
    QSettings settings;
    const int count = std::min(settings.beginReadArray(recentCommandsKey), mostRecentCommands);
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        commands.push_back({settings.value("line").toString(), settings.value("folder").toString(),
                            settings.value("recording").toString()});
    }
    settings.endArray();
    return commands;
}

void rememberCommand(const TypedCommand& command) {
    std::vector<TypedCommand> commands = recentCommands();
    std::erase_if(commands, [&](const TypedCommand& old) {
        return old.line == command.line && old.recording.isEmpty();
    });
    commands.insert(commands.begin(), command);
    forgetCommands();
    QSettings settings;
    settings.beginWriteArray(recentCommandsKey);
    int index = 0;
    for (const TypedCommand& each : commands) {
        settings.setArrayIndex(index++);
        settings.setValue("line", each.line);
        settings.setValue("folder", each.folder);
        settings.setValue("recording", each.recording);
    }
    settings.endArray();
}

void forgetCommands() {
    QSettings().remove(recentCommandsKey);
}

TypedCommand commandBehind(const QString& recording, const QString& program) {
    const std::vector<TypedCommand> commands = recentCommands();
    const TypedCommand* found = firstWhere(commands, [&](const TypedCommand& command) {
        return !recording.isEmpty() && command.recording == recording;
    });
    if (found == nullptr)
        found = firstWhere(commands,
                           [&](const TypedCommand& command) { return startsProgram(command, program); });
    return found != nullptr ? *found : TypedCommand{};
}

} // namespace clgauge::gui
