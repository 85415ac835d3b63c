#pragma once

#include <QBoxLayout>

#include <initializer_list>

class QFrame;
class QScrollArea;
class QSplitter;
class QTabBar;
class QTableView;

// The few arrangements that every page is built from.
namespace clgauge::gui {

inline constexpr int gutter = 12;

/// A widget, a layout, or (by default) empty space; with the share of spare room that it takes.
struct Part {
    Part() = default;
    Part(QWidget* shown, int share = 0) : widget(shown), stretch(share) {}
    Part(QLayout* nested, int share = 0) : layout(nested), stretch(share) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};

QBoxLayout* rowOf(std::initializer_list<Part> parts, int spacing = 8, QMargins margins = {});
QBoxLayout* columnOf(std::initializer_list<Part> parts, int spacing = 8, QMargins margins = {});

QWidget* widgetOf(QLayout* layout);
QFrame* cardOf(QLayout* layout);
QFrame* rule();

/// `name` is what a screen reader says.
QTabBar* tabsOf(const QString& name, const QStringList& titles);

/// Makes it a list of rows, of which one is selected. `padding` is added to the height of its font.
void showAsRows(QTableView* table, const QString& name, int padding);

/// Of widgets, with their shares. None can be dragged shut.
QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<Part> parts);

/// Scrolls up and down only. Setting another widget deletes the one before.
QScrollArea* scrolling();
void makeScrolling(QScrollArea* area);
void setScrolled(QScrollArea* area, QLayout* layout);

} // namespace clgauge::gui
