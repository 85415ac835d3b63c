#pragma once

#include "gui/history/run_record.h"

#include <functional>

class QWidget;

namespace clgauge::gui {

/// Asks for the run's name and note, and returns at once. `save` gets only what the user has changed.
void askToReword(QWidget* parent, const RunRecord& record,
                 const std::function<void(const RunWording&)>& save);

} // namespace clgauge::gui
