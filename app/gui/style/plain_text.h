#pragma once

#include <QStringList>

#include <functional>
#include <string_view>

class QLabel;
class QMessageBox;
class QWidget;

// Qt takes text that looks like HTML for HTML. Drivers and files supply much of what the window shows, so
// every label, tooltip and message box is made here.
namespace clgauge::gui {

/// For showing: control characters are spelt out, as by inert(). Text that is edited or read back goes
/// through QString::fromStdString() instead.
QString toQt(std::string_view utf8);

/// The message of whatever `act` throws; empty if all goes well.
QString problemOf(const std::function<void()>& act);

/// An empty part leaves no separator behind.
QString joinFilled(QStringList parts, const QString& separator);

enum class TextRole { Body, Muted, Small, Strong, Section, Title };

/// Shows its text as it is, on one line.
QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// Wraps, can be selected, and never makes its window wider.
QLabel* paragraph(const QString& text = {}, TextRole role = TextRole::Body);

/// The label is hidden while it has nothing to say.
void showText(QLabel* label, const QString& text);

/// For setToolTip() and Qt::ToolTipRole: wraps, keeps line breaks, and interprets nothing.
QString plainTip(const QString& text);

/// To the clipboard.
void copyText(const QString& text);

/// Has no buttons yet, and deletes itself when closed.
QMessageBox* messageBox(QWidget* parent, const QString& title, const QString& text);

/// Returns at once, and calls `then` from the event loop if the answer is `yes`. The default is `no`.
void confirm(QWidget* parent, const QString& title, const QString& text, const QString& yes,
             const QString& no, std::function<void()> then);

/// Returns at once.
void showError(QWidget* parent, const QString& title, const QString& text);

/// Shows whatever `act` throws as an error.
void attempt(QWidget* parent, const QString& title, const std::function<void()>& act);

} // namespace clgauge::gui
