#include "gui/style/layouts.h"

#include <QHeaderView>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTabBar>
#include <QTableView>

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

QTabBar* tabsOf(const QString& name, const QStringList& titles) {
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(name);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    for (const QString& title : titles)
        tabs->addTab(title);
    return tabs;
}

void showAsRows(QTableView* table, const QString& name, int padding) {
    table->setAccessibleName(name);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QTableView::SelectRows);
    table->setSelectionMode(QTableView::SingleSelection);
    table->setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + padding);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setStretchLastSection(true);
}

QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<Part> parts) {
    auto* splitter = new QSplitter(orientation);
    QList<int> sizes;
    for (const Part& part : parts) {
        splitter->addWidget(part.widget);
        sizes << part.stretch;
    }
    splitter->setHandleWidth(gutter);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    return splitter;
}

QScrollArea* scrolling() {
    auto* area = new QScrollArea;
    makeScrolling(area);
    return area;
}

void makeScrolling(QScrollArea* area) {
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->viewport()->setProperty("look", "clear");
}

void setScrolled(QScrollArea* area, QLayout* layout) {
    const int position = area->verticalScrollBar()->value();
    QWidget* content = widgetOf(layout);
    content->setProperty("look", "clear");
    area->setWidget(content);
    area->verticalScrollBar()->setValue(position);
}

} // namespace clgauge::gui
