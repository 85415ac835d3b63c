#include "gui/pdf/wrapped_text.h"

#include "gui/style/theme.h"

#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

namespace clgauge::gui {
namespace {

QFont printedFont(TextStyle style) {
    QFont font = style.monospace ? fixedFont() : fontOf(TextRole::Body);
    font.setPixelSize(style.size);
    font.setWeight(style.weight);
    // Hinting fits letters to a screen's pixels, which spaces them unevenly on paper.
    font.setHintingPreference(QFont::PreferNoHinting);
    // A font's contextual forms, such as Inter's of "±" and "(", would be lost to copying and searching.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QTextCharFormat printedFormat(doc::Tone tone, TextStyle style) {
    using doc::Tone;
    const bool aside = tone == Tone::Faint || tone == Tone::Code;
    if (aside)
        style = {std::min(style.size, 12), QFont::Normal, true, tone == Tone::Code};
    else if (tone != Tone::Plain)
        style.weight = QFont::DemiBold;
    QTextCharFormat format;
    format.setFont(printedFont(style));
    format.setForeground(tone == Tone::Good      ? colours().good
                         : tone == Tone::Bad     ? colours().error
                         : tone == Tone::Warning ? colours().warning
                         : style.muted           ? colours().muted
                                                 : colours().text);
    return format;
}

} // namespace

WrappedText::WrappedText(const doc::Text& text, TextStyle style, double width)
    : lineHeight_(std::round(1.4 * style.size)) {
    QString joined;
    QList<QTextLayout::FormatRange> formats;
    const auto append = [&](const QString& part, const QTextCharFormat& format) {
        formats.append({static_cast<int>(joined.size()), static_cast<int>(part.size()), format});
        joined += part;
    };
    for (const doc::Span& span : text) {
        if (span.text.empty())
            continue;
        if (!joined.isEmpty())
            joined += ' ';
        if (span.colour) {
            QTextCharFormat dot = printedFormat(doc::Tone::Plain, style);
            dot.setForeground(seriesColour(*span.colour));
            append(QString("●") + QChar(QChar::Nbsp), dot);
        }
        append(toQt(span.text).replace('\t', ' ').replace('\n', QChar::LineSeparator),
               printedFormat(span.tone, style));
    }

    layout_ = std::make_shared<QTextLayout>(joined, printedFont(style));
    QTextOption option(Qt::AlignLeft);
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout_->setTextOption(option);
    layout_->setFormats(formats);
    layout_->setCacheEnabled(true);
    layout_->beginLayout();
    for (QTextLine line = layout_->createLine(); line.isValid(); line = layout_->createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, 0.76 * lineHeight_ - line.ascent()});
    }
    layout_->endLayout();
}

int WrappedText::lineCount() const {
    return layout_->text().isEmpty() ? 0 : layout_->lineCount();
}

void WrappedText::paintLine(QPainter& painter, int line, QPointF corner) const {
    if (line < lineCount())
        layout_->lineAt(line).draw(&painter, corner);
}

} // namespace clgauge::gui
