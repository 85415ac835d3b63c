#pragma once

#include <QSyntaxHighlighter>

namespace clgauge::gui {

/// Colours OpenCL C in the theme's colours.
class SourceHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace clgauge::gui
