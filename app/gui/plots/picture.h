#pragma once

#include <QImage>
#include <QString>

#include <functional>

class QWidget;

namespace clgauge::gui {

/// A plot as it is now shown, ready to be drawn somewhere else.
struct Picture {
    QString title;
    QSize size;
    std::function<void(QPaintDevice&)> paint;
};

/// At twice the size, to stay sharp in print and on dense displays.
QImage toImage(const Picture& picture);

/// A path that ends in .pdf gives vector graphics, and one in .png an image. Throws InputError.
void savePicture(const Picture& picture, const QString& path);

/// Gives the plot the actions Copy, Save as PNG, Save as PDF and Reset zoom, as its context menu.
void addPlotActions(QWidget* plot, const std::function<Picture()>& picture, std::function<void()> resetZoom);

/// A button whose menu has the plot's actions.
QWidget* plotMenuButton(QWidget* plot);

} // namespace clgauge::gui
