#pragma once

#include "report/document/document.h"

#include <QFont>

#include <QPointF>
#include <memory>

class QPainter;
class QTextLayout;

namespace clgauge::gui {

struct TextStyle {
    int size = 13; ///< In pixels, before the page's scale.
    QFont::Weight weight = QFont::Normal;
    bool muted = false;
    bool monospace = false;
};

/// Text broken into lines of one height, also within a word that is too long. It never passes through
/// Qt's rich text, so nothing in it is markup. Takes the colours that are in force when it is made.
class WrappedText {
public:
    WrappedText(const doc::Text& text, TextStyle style, double width);

    int lineCount() const;
    double lineHeight() const { return lineHeight_; }

    /// Does nothing beyond the last line.
    void paintLine(QPainter& painter, int line, QPointF corner) const;

private:
    std::shared_ptr<QTextLayout> layout_;
    double lineHeight_;
};

} // namespace clgauge::gui
