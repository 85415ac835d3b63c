#pragma once

class QApplication;

namespace clgauge::gui {

/// From now on a ring surrounds whatever has the focus, from a press of Tab until the next click.
void ringKeyboardFocus(QApplication& application);

} // namespace clgauge::gui
