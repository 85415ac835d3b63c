#pragma once

#include <QImage>
#include <QKeySequence>
#include <QString>

#include <functional>
#include <string>

class QAction;
class QPushButton;
class QWidget;

namespace clgauge::gui {

/// A plot as it is now shown, ready to be drawn somewhere else.
struct Picture {
    QString title;
    QSize size;
    std::function<void(QPaintDevice&)> paint;
    std::function<std::string()> svg; ///< The whole file.
};

/// At twice the size, to stay sharp in print and on dense displays.
QImage toImage(const Picture& picture);

/// A path that ends in .svg or .pdf gives vector graphics, and one in .png an image. Throws InputError.
void savePicture(const Picture& picture, const QString& path);

/// An action of the plot's context menu, whose keys work while the plot has the focus.
QAction* addPlotAction(QWidget* plot, const QString& text, const QKeySequence& keys,
                       std::function<void()> act);

/// Those that copy the plot's picture or its data, and save it as PNG, SVG or PDF.
void addPlotActions(QWidget* plot, const std::function<Picture()>& picture,
                    std::function<std::string()> data);

/// Says that a plot is zoomed, and resets that. It shows only while the action is enabled.
QPushButton* zoomResetButton(QAction* reset, QWidget* parent);

/// A button whose menu has the plot's actions.
QWidget* plotMenuButton(QWidget* plot);

} // namespace clgauge::gui
