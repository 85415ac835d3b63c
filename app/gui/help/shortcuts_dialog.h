#pragma once

class QMainWindow;

namespace clgauge::gui {

/// Lists the keys of the window's menus as they now are, and those that act within a view. Returns at once.
void showShortcuts(QMainWindow* window);

} // namespace clgauge::gui
