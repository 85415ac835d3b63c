#pragma once

#include <QString>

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

enum class TextRole { Body, Muted, Strong, Section, Title };

/// Shows its text as it is, on one line.
QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// Wraps, can be selected, and never makes its window wider.
QLabel* paragraph(const QString& text = {}, TextRole role = TextRole::Body);

/// For setToolTip() and Qt::ToolTipRole: wraps, keeps line breaks, and interprets nothing.
QString plainTip(const QString& text);

/// Has no buttons yet, and deletes itself when closed.
QMessageBox* messageBox(QWidget* parent, const QString& title, const QString& text);

/// Returns at once.
void showError(QWidget* parent, const QString& title, const QString& text);

} // namespace clgauge::gui
