#include "gui/style/layouts.h"

#include <QScrollArea>
#include <QScrollBar>

namespace clgauge::gui {
namespace {

QBoxLayout* filled(QBoxLayout* layout, std::initializer_list<Part> parts, int spacing, QMargins margins) {
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    for (const Part& part : parts) {
        if (part.widget != nullptr)
            layout->addWidget(part.widget, part.stretch);
        else if (part.layout != nullptr)
            layout->addLayout(part.layout, part.stretch);
        else
            layout->addStretch(part.stretch);
    }
    return layout;
}

} // namespace

QBoxLayout* rowOf(std::initializer_list<Part> parts, int spacing, QMargins margins) {
    return filled(new QHBoxLayout, parts, spacing, margins);
}

QBoxLayout* columnOf(std::initializer_list<Part> parts, int spacing, QMargins margins) {
    return filled(new QVBoxLayout, parts, spacing, margins);
}

QWidget* widgetOf(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QFrame* cardOf(QLayout* layout) {
    auto* card = new QFrame;
    card->setProperty("look", "card");
    card->setLayout(layout);
    return card;
}

QFrame* rule() {
    auto* line = new QFrame;
    line->setProperty("look", "rule");
    line->setFixedHeight(1);
    return line;
}

QScrollArea* scrolling() {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->viewport()->setProperty("look", "clear");
    return area;
}

void setScrolled(QScrollArea* area, QLayout* layout) {
    const int position = area->verticalScrollBar()->value();
    QWidget* content = widgetOf(layout);
    content->setProperty("look", "clear");
    area->setWidget(content);
    area->verticalScrollBar()->setValue(position);
}

} // namespace clgauge::gui
