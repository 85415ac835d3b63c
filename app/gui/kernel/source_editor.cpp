#include "gui/kernel/source_editor.h"

#include "gui/style/theme.h"

#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int numberGap = 10;
constexpr int indentWidth = 4;

constexpr int insideComment = 1;

// One pattern, so that whatever starts first wins: a "//" inside a string starts no comment.
const QRegularExpression& sourceTokens() {
    static const QRegularExpression pattern(
        R"((?<comment>//.*|/\*.*?\*/)|(?<open>/\*.*))"
        R"(|(?<literal>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'|\b\d(?:[eEpP][+-]|[\w.])*))"
        R"(|(?<keyword>^\s*#\s*\w+|\b(?:(?:__)?(?:kernel|global|local|constant|private|generic|read_only|)"
        R"(write_only|read_write|inline|restrict)|__attribute__|const|volatile|static|extern|typedef|struct|)"
        R"(union|enum|if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof)\b))"
        R"(|(?<type>\b(?:(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?|void|bool|signed|)"
        R"(unsigned|atomic_(?:u?int|u?long|float|double|flag)|\w+_t)\b))");
    return pattern;
}

/// Colours OpenCL C in the theme's colours.
class SourceHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        setCurrentBlockState(0);
        qsizetype from = 0;
        if (previousBlockState() == insideComment) {
            const qsizetype end = line.indexOf("*/");
            from = end < 0 ? line.size() : end + 2;
            setFormat(0, static_cast<int>(from), colours().muted);
            setCurrentBlockState(end < 0 ? insideComment : 0);
        }
        for (const QRegularExpressionMatch& token : sourceTokens().globalMatch(line, from)) {
            if (token.hasCaptured("open"))
                setCurrentBlockState(insideComment);
            const QColor& colour = token.hasCaptured("literal")   ? colours().warning
                                   : token.hasCaptured("keyword") ? colours().accent
                                   : token.hasCaptured("type")    ? colours().good
                                                                  : colours().muted;
            setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                      colour);
        }
    }
};

} // namespace

SourceEditor::SourceEditor() : numbers_(new QWidget(this)), highlighter_(new SourceHighlighter(document())) {
    setAccessibleName("Source");
    setPlaceholderText("Paste OpenCL C here");
    setFont(fixedFont());
    setTabStopDistance(indentWidth * fontMetrics().horizontalAdvance(' '));
    setLineWrapMode(NoWrap);
    numbers_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &SourceEditor::placeNumbers);
    connect(this, &QPlainTextEdit::updateRequest, numbers_, qOverload<>(&QWidget::update));
    placeNumbers();
}

QString SourceEditor::source() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void SourceEditor::replaceSource(const QString& text) {
    const int position = textCursor().position();
    const int scrolled = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
    cursor.setPosition(std::min(position, cursor.position()));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
}

void SourceEditor::markLines(std::map<int, Severity> lines) {
    marked_ = std::move(lines);
    tintLines();
}

void SourceEditor::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    const QString before = QString::fromUtf8(block.text().toUtf8().left(std::max(column, 1) - 1));
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::min(static_cast<int>(before.size()), block.length() - 1));
    setTextCursor(cursor);
    centerCursor();
    setFocus();
}

bool SourceEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != numbers_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintNumbers();
    return true;
}

void SourceEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        highlighter_->rehighlight();
        tintLines();
    }
}

void SourceEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeNumbers();
}

void SourceEditor::keyPressEvent(QKeyEvent* event) {
    const bool plain = (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (event->key() == Qt::Key_Escape) {
        // Tab indents here, so the keyboard needs another way out.
        setTabChangesFocus(true);
        focusNextChild();
        setTabChangesFocus(false);
    } else if (plain && event->key() == Qt::Key_Tab && !textCursor().hasSelection()) {
        insertPlainText(QString(indentWidth - textCursor().positionInBlock() % indentWidth, ' '));
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        // Also with Shift, where Qt would insert U+2028, which ends no line for a compiler.
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        const auto code = std::find_if(line.begin(), line.end(), [](QChar each) { return !each.isSpace(); });
        insertPlainText('\n' + line.left(code - line.begin()));
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

// A dropped file is for the window to open, not a name to insert.
bool SourceEditor::canInsertFromMimeData(const QMimeData* offered) const {
    return !offered->hasUrls() && QPlainTextEdit::canInsertFromMimeData(offered);
}

void SourceEditor::placeNumbers() {
    const int width =
        fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + numberGap;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    numbers_->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void SourceEditor::paintNumbers() {
    QPainter painter(numbers_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > numbers_->height())
            break;
        const int line = block.blockNumber() + 1;
        const auto mark = marked_.find(line);
        painter.setPen(mark == marked_.end() ? colours().muted : severityColour(mark->second));
        painter.drawText(QRectF(0, box.top(), numbers_->width() - numberGap, box.height()),
                         Qt::AlignRight | Qt::AlignTop, QString::number(line));
    }
}

void SourceEditor::tintLines() {
    QList<QTextEdit::ExtraSelection> tints;
    for (const auto& [line, severity] : marked_) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        if (!block.isValid())
            continue;
        QTextEdit::ExtraSelection tint{QTextCursor(block), {}};
        tint.format.setBackground(translucent(severityColour(severity), 0.14F));
        tint.format.setProperty(QTextFormat::FullWidthSelection, true);
        tints << tint;
    }
    setExtraSelections(tints);
    numbers_->update();
}

} // namespace clgauge::gui
