#include "gui/widgets/saved_event.h"

#include <QCoreApplication>
#include <QWidget>

namespace clgauge::gui {

QEvent::Type SavedEvent::kind() {
    static const auto registered = static_cast<Type>(registerEventType());
    return registered;
}

void announceSaved(QWidget* from, const QString& path) {
    while (from->parentWidget() != nullptr)
        from = from->parentWidget();
    SavedEvent event(path);
    QCoreApplication::sendEvent(from, &event);
}

} // namespace clgauge::gui
