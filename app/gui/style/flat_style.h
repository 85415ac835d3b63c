#pragma once

#include <QProxyStyle>

namespace clgauge::gui {

/// Fusion, with the parts redrawn that a style sheet could change only by way of image files.
class FlatStyle final : public QProxyStyle {
public:
    FlatStyle();

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override;
};

/// The rest of the look, in the colours of the theme in force. A widget opts in by its "look" property:
/// card, sidebar, primary, quiet, link or pages.
QString flatStyleSheet();

} // namespace clgauge::gui
