#pragma once

#include <QEvent>
#include <QString>

class QWidget;

namespace clgauge::gui {

/// Tells a window that a file has been written for the user, so that it can offer to open it.
struct SavedEvent final : QEvent {
    explicit SavedEvent(QString file) : QEvent(kind()), path(std::move(file)) {}
    static Type kind();

    QString path;
};

/// To the main window above this widget.
void announceSaved(QWidget* from, const QString& path);

} // namespace clgauge::gui
