#pragma once

#include "analysis/sheets/device_trends.h"
#include "gui/widgets/notices.h"
#include "gui/workspace/selection.h"

#include <QStackedWidget>

class QLabel;
class QLineEdit;
class QScrollArea;
class QTabBar;

namespace clgauge::gui {

class ClaimsCard;
class NoticePanel;
class Placeholder;
class PropertyTree;
class TrendsPane;

/// A device: its overview with what was tried and measured, its trends, and all its properties. Or else why
/// there is no device.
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
    void showPlatform(std::size_t index);
    /// These two return whether the overview is out of date.
    bool takeTrends(const Device& device);
    bool takeClaims(const Device& device);

    Workspace& workspace_;
    QAction* refresh_;
    QAction* addMachine_;
    Place place_;
    SharedRun run_;
    int revision_ = -1; ///< The library's, when the trends were worked out.
    DeviceTrends trends_;
    std::vector<Claim> claims_; ///< The device's own, or else those that were kept.
    std::size_t colour_ = 0;
    int columns_ = 0;
    bool narrow_ = false;

    Placeholder* placeholder_;
    QScrollArea* problem_;
    QWidget* devicePage_;
    QLabel* name_;
    QLabel* summary_;
    NoticePanel* notices_;
    QTabBar* tabs_;
    QLineEdit* search_;
    QScrollArea* overview_;
    QWidget* features_ = nullptr;
    ClaimsCard* claimsCard_;
    QWidget* facts_ = nullptr;
    TrendsPane* trendsPane_;
    PropertyTree* properties_;
};

} // namespace clgauge::gui
