#pragma once

#include <QString>

#include <vector>

// What the user has typed for recording, in their settings. No command is ever taken from a recording's file,
// which may be anybody's.
namespace clgauge::gui {

struct TypedCommand {
    QString line;
    QString folder;
    QString recording; ///< The file that it last made, if any.
};

/// The latest first.
std::vector<TypedCommand> recentCommands();
void rememberCommand(const TypedCommand& command);
void forgetCommands();

/// The one that made this file, or else the latest that starts this program. Empty where there is neither.
TypedCommand commandBehind(const QString& recording, const QString& program);

} // namespace clgauge::gui
