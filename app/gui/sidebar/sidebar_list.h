#pragma once

#include "gui/sidebar/sidebar_model.h"

#include <QListView>

namespace clgauge::gui {

/// Draws the model's entries, and is never higher than they are, so that the next section follows directly.
class SidebarList final : public QListView {
public:
    SidebarList(SidebarModel& model, const QString& name);

    QSize minimumSizeHint() const override { return {}; }

protected:
    void updateGeometries() override;
};

} // namespace clgauge::gui
