#include "gui/help/manual_view.h"

#include "gui/style/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QImageReader>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>
#include <functional>

namespace clgauge::gui {
namespace {

constexpr int manualMargin = 20;

/// `change` gets the format of each run of text, and may alter it.
void restyleText(QTextDocument* document, const std::function<void(QTextCharFormat&)>& change) {
    std::vector<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            QTextCharFormat format = fragment.charFormat();
            change(format);
            if (format == fragment.charFormat())
                continue;
            QTextCursor cursor(document);
            cursor.setPosition(fragment.position());
            cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            changes.emplace_back(cursor, format);
        }
    }
    for (auto& [cursor, format] : changes)
        cursor.setCharFormat(format);
}

void spaceParagraphs(QTextDocument* document) {
    const auto isCode = [](const QTextBlock& block) {
        return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        if (cursor.currentTable() != nullptr)
            continue;
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 1 ? 18 : 6);
        format.setBottomMargin(6);
        if (isCode(block)) {
            format.setBackground(colours().window);
            format.setNonBreakableLines(false);
            format.setTopMargin(isCode(block.previous()) ? 0 : 6);
            format.setBottomMargin(isCode(block.next()) ? 0 : 6);
        }
        cursor.setBlockFormat(format);
    }
}

void ruleTables(QTextDocument* document) {
    for (QTextFrame* frame : document->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr)
            continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderBrush(colours().line);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setCellSpacing(0);
        format.setCellPadding(6);
        format.setTopMargin(6);
        format.setBottomMargin(6);
        table->setFormat(format);
    }
}

} // namespace

ManualView::ManualView() {
    setAccessibleName("Manual");
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setUndoRedoEnabled(false);
}

void ManualView::display(const ManualPage& page) {
    page_ = page;
    typeset();
}

void ManualView::typeset() {
    setExtraSelections({});
    document()->setMarkdown(page_.markdown,
                            QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                QTextDocument::MarkdownNoHTML);
    QTextCursor whole(document());
    whole.beginEditBlock();
    document()->setDocumentMargin(manualMargin);
    spaceParagraphs(document());
    ruleTables(document());
    restyleText(document(), [this](QTextCharFormat& format) {
        if (format.isAnchor())
            format.setForeground(colours().accent);
        if (format.isImageFormat())
            format.setProperty(QTextFormat::ImageName,
                               ':' + page_.address.resolved(QUrl(format.toImageFormat().name())).path());
    });
    whole.endEditBlock();
    fitPictures();
    moveCursor(QTextCursor::Start);
}

void ManualView::fitPictures() {
    const int room = viewport()->width() - 2 * manualMargin - 2;
    restyleText(document(), [room](QTextCharFormat& format) {
        if (!format.isImageFormat())
            return;
        const int natural = QImageReader(format.toImageFormat().name()).size().width();
        format.setProperty(QTextFormat::ImageWidth, static_cast<double>(std::min(room, natural)));
    });
}

void ManualView::goToHeading(const QString& anchor) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != anchor)
            continue;
        setTextCursor(QTextCursor(block));
        // Asking for the size completes the layout, and so the scroll bar's range.
        document()->documentLayout()->documentSize();
        verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()) -
                                      8);
        return;
    }
}

void ManualView::markWords(const QString& words) {
    QTextCharFormat marked;
    marked.setBackground(translucent(colours().warning, 0.3F));
    QList<ExtraSelection> marks;
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        for (QTextCursor found = document()->find(word); !found.isNull();
             found = document()->find(word, found))
            marks.push_back({found, marked});
    }
    setExtraSelections(marks);
    if (marks.isEmpty())
        return;
    QTextCursor first = marks.front().cursor;
    first.clearSelection();
    setTextCursor(first);
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::StyleChange || !isVisible())
        return;
    const int position = verticalScrollBar()->value();
    typeset();
    verticalScrollBar()->setValue(position);
}

} // namespace clgauge::gui
