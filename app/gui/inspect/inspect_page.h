#pragma once

#include "gui/widgets/notices.h"
#include "gui/workspace/selection.h"

#include <QStackedWidget>

class QLabel;
class QLineEdit;
class QScrollArea;
class QTabBar;

namespace clgauge::gui {

class NoticePanel;
class Placeholder;
class PropertyTree;

/// A device: its overview and claims, and all its properties. Or else why there is no device.
class InspectPage final : public QStackedWidget {
public:
    InspectPage(Workspace& workspace, QAction* refresh, QAction* addMachine);

    /// Shows that device, platform or driver as it is now. Without one: what the listing has come to.
    void display(const Place& place);
    void focusSearch();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeDevicePage();
    void showDevice(const Device& device);
    void showOverview();
    void showProblem(const QString& title, const Notices& notices);
    QString claimsStatus() const;
    QLayout* claimsFooter(const Device& device);

    Workspace& workspace_;
    QAction* refresh_;
    QAction* addMachine_;
    Place place_;
    SharedRun run_;
    QString claimsStatus_;
    std::size_t colour_ = 0;
    int columns_ = 0;

    Placeholder* placeholder_;
    QScrollArea* problem_;
    QWidget* devicePage_;
    QLabel* name_;
    QLabel* summary_;
    NoticePanel* notices_;
    QTabBar* tabs_;
    QLineEdit* search_;
    QScrollArea* overview_;
    PropertyTree* properties_;
};

} // namespace clgauge::gui
