#pragma once

#include <QString>

#include <string>
#include <vector>

class QDialog;
class QLayout;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

// The parts of a form. `name` is what a screen reader says, and `example` shows while a field is empty.
namespace clgauge::gui {

QLineEdit* editOf(const QString& name, const QString& example);

/// Commas and semicolons part the entries, and so do spaces, except around the x of "16 x 16".
std::vector<std::string> entriesOf(const QLineEdit& edit);

/// With a cross that empties it.
QLineEdit* searchOf(const QString& name);

QPlainTextEdit* textBoxOf(const QString& name, const QString& example, int lines);

QPushButton* cancelButton(QDialog* dialog);
/// The dialog's default button.
QPushButton* acceptButton(QDialog* dialog, const QString& text);

/// A heading above a hint in small print.
QLayout* sectionOf(const QString& title, const QString& hint);

/// Whether each word that was typed into a search occurs in the text, in any case.
bool matchesSearch(const QString& text, const QString& search);

} // namespace clgauge::gui
