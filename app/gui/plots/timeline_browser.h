#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline_phases.h"
#include "gui/plots/events_model.h"

#include <QThreadPool>
#include <QTimer>
#include <QWidget>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTableView;

namespace clgauge::gui {

class ChartView;
class Placeholder;
class TimelineView;

struct PickedCommand {
    CommandLabel label;
    std::uint32_t launch = 0; ///< As in TracedCommand.
};

/// A timeline under its title and overview, with its table of events and its histogram. All share one
/// selected command.
class TimelineBrowser : public QWidget {
    Q_OBJECT
public:
    /// The table and the histogram need height, and `enlarge` is how to ask for it. Without it they always
    /// show.
    explicit TimelineBrowser(QAction* enlarge = nullptr);
    ~TimelineBrowser() override;

    /// Returns at once. `make` runs on another thread, so it must own what it reads. A later call overrules
    /// it.
    void display(const QString& title, std::size_t colour, std::function<Timeline()> make);
    bool layingOut() const { return shownRequest_ != requests_; }

    /// Goes beside the title.
    void addOption(QWidget* option);
    /// Heads the context menus of the timeline and the table. A right click selects its command first.
    void addCommandAction(QAction* action);

    std::optional<PickedCommand> picked() const;
    /// The longest command of that name, now or once the timeline is there.
    void selectNamed(const std::string& name);

signals:
    void selectionChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpTable();
    void adopt(std::shared_ptr<const Timeline> timeline, const QString& title, std::size_t colour);
    void fitColumns();
    void showSelection();
    void showHistogram();
    void showDetailsIfRoom();

    QAction* enlarge_;
    std::shared_ptr<const Timeline> timeline_ = std::make_shared<Timeline>();
    std::uint64_t requests_ = 0;
    std::uint64_t shownRequest_ = 0;
    std::optional<std::string> toSelect_;
    std::optional<std::tuple<std::uint32_t, CommandPhase, std::string>> histogramOf_;
    Chart histogramChart_;
    EventsModel events_;
    QTimer patience_; ///< Until it runs out, the old timeline stays, so that a quick change does not flicker.

    QLabel* title_;
    QBoxLayout* options_;
    QPushButton* moreRoom_;
    QStackedWidget* pages_;
    Placeholder* placeholder_;
    TimelineView* view_;
    QWidget* overview_;
    QTableView* table_;
    QComboBox* phase_;
    ChartView* histogram_;
    QWidget* details_;
    QWidget* content_;
    QWidget* tools_;
    QThreadPool thread_;
};

} // namespace clgauge::gui
