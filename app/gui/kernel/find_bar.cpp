#include "gui/kernel/find_bar.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace clgauge::gui {

FindBar::FindBar(QPlainTextEdit* editor)
    : editor_(editor), words_(editOf("Find in the source", "Find")), tally_(plainLabel({}, TextRole::Muted)) {
    QPushButton* previous = styledButton("Previous", "link");
    QPushButton* next = styledButton("Next", "link");
    QPushButton* close = glyphButton(Glyph::Cross, "Stop finding");
    previous->setShortcut(QKeySequence::FindPrevious);
    next->setShortcut(QKeySequence::FindNext);
    setLayout(rowOf({{words_, 1}, tally_, previous, next, close}, 6));
    hide();

    connect(previous, &QPushButton::clicked, this, [this] { find(QTextDocument::FindBackward); });
    connect(next, &QPushButton::clicked, this, [this] { find({}); });
    connect(close, &QPushButton::clicked, this, &FindBar::finish);
    connect(words_, &QLineEdit::textEdited, this, [this] {
        // Another letter may still fit the match in hand.
        QTextCursor cursor = editor_->textCursor();
        cursor.setPosition(cursor.selectionStart());
        editor_->setTextCursor(cursor);
        find({});
    });
}

void FindBar::start() {
    const QString selected = editor_->textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        words_->setText(selected);
    tally_->clear();
    show();
    words_->setFocus();
    words_->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        finish();
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QWidget::keyPressEvent(event);
    else
        find(event->modifiers().testFlag(Qt::ShiftModifier) ? QTextDocument::FindBackward
                                                            : QTextDocument::FindFlags());
}

void FindBar::find(QTextDocument::FindFlags direction) {
    const QString words = words_->text();
    const QTextDocument* document = editor_->document();
    QTextCursor found = document->find(words, editor_->textCursor(), direction);
    if (found.isNull())
        found = document->find(
            words, direction.testFlag(QTextDocument::FindBackward) ? document->characterCount() - 1 : 0,
            direction);
    if (found.isNull()) {
        tally_->setText(words.isEmpty() ? "" : "Not found");
        return;
    }
    editor_->setTextCursor(found);
    const QString text = editor_->toPlainText();
    tally_->setText(QString("%1 of %2")
                        .arg(text.left(found.selectionEnd()).count(words, Qt::CaseInsensitive))
                        .arg(text.count(words, Qt::CaseInsensitive)));
}

void FindBar::finish() {
    editor_->setFocus();
    hide();
}

} // namespace clgauge::gui
