#include "gui/widgets/form_fields.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/lists.h"

#include <QAction>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include <algorithm>

namespace clgauge::gui {

QLineEdit* editOf(const QString& name, const QString& example) {
    auto* edit = new QLineEdit;
    edit->setAccessibleName(name);
    edit->setPlaceholderText(example);
    return edit;
}

std::vector<std::string> entriesOf(const QLineEdit& edit) {
    QString text = edit.text().simplified().toLower().replace(QChar(0xd7), 'x');
    text.replace(" x", "x").replace("x ", "x").replace(',', ' ').replace(';', ' ');
    return mapped(text.split(' ', Qt::SkipEmptyParts),
                  [](const QString& entry) { return entry.toStdString(); });
}

QLineEdit* searchOf(const QString& name) {
    QLineEdit* search = editOf(name, name);
    QAction* clear = search->addAction(glyphIcon(Glyph::Cross, [] { return colours().muted; }),
                                       QLineEdit::TrailingPosition);
    clear->setVisible(false);
    QObject::connect(clear, &QAction::triggered, search, &QLineEdit::clear);
    QObject::connect(search, &QLineEdit::textChanged, clear,
                     [clear](const QString& words) { clear->setVisible(!words.isEmpty()); });
    return search;
}

QPlainTextEdit* textBoxOf(const QString& name, const QString& example, int lines) {
    auto* box = new QPlainTextEdit;
    box->setAccessibleName(name);
    box->setPlaceholderText(example);
    box->setTabChangesFocus(true);
    box->setFixedHeight(box->fontMetrics().lineSpacing() * lines + 22);
    return box;
}

QPushButton* cancelButton(QDialog* dialog) {
    QPushButton* button = styledButton("Cancel", "");
    QObject::connect(button, &QPushButton::clicked, dialog, &QDialog::reject);
    return button;
}

QPushButton* acceptButton(QDialog* dialog, const QString& text) {
    QPushButton* button = styledButton(text, "primary");
    button->setDefault(true);
    QObject::connect(button, &QPushButton::clicked, dialog, &QDialog::accept);
    return button;
}

QLayout* sectionOf(const QString& title, const QString& hint) {
    return columnOf({plainLabel(title, TextRole::Section), paragraph(hint, TextRole::Small)}, 2,
                    {0, 8, 0, 0});
}

bool matchesSearch(const QString& text, const QString& search) {
    const QStringList words = search.simplified().split(' ', Qt::SkipEmptyParts);
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace clgauge::gui
