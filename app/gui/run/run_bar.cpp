#include "gui/run/run_bar.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "wording/run_wording.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QUrl>

namespace clgauge::gui {
namespace {

using namespace std::chrono_literals;

constexpr int barSteps = 1000;

QString timeLeftText(std::chrono::seconds left) {
    if (left < 90s)
        return QString("%1 s left").arg(left.count());
    return QString("%1 min left").arg(std::chrono::round<std::chrono::minutes>(left).count());
}

void openOnDesktop(QWidget* parent, const QString& path) {
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(path)))
        showError(parent->window(), "Cannot open", "This desktop has no program for " + path + '.');
}

} // namespace

RunBar::RunBar(QAction* run, QAction* stop, QMenu* otherRuns, QMenu* exports)
    : status_(plainLabel({}, TextRole::Small)), timeLeft_(plainLabel({}, TextRole::Small)),
      bar_(new QProgressBar), openFile_(styledButton("Open", "link")),
      openFolder_(styledButton("Folder", "link")) {
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar_->setRange(0, barSteps);
    bar_->setTextVisible(false);
    bar_->setFixedHeight(4);
    bar_->hide();
    openFile_->hide();
    openFolder_->hide();
    openFolder_->setToolTip("Show the folder that it is in");
    connect(openFile_, &QPushButton::clicked, this, [this] { openOnDesktop(this, savedFile_); });
    connect(openFolder_, &QPushButton::clicked, this,
            [this] { openOnDesktop(this, QFileInfo(savedFile_).absolutePath()); });

    QPushButton* start = styledButton("Run quick", "primary");
    start->setProperty("joined", "left");
    QPushButton* more = styledButton({}, "primary");
    more->setProperty("joined", "right");
    more->setIcon(glyphIcon(Glyph::Down, [] { return colours().onAccent; }));
    more->setAccessibleName("Other runs");
    more->setToolTip("The full suite, or a run of your own");
    more->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    attachMenu(more, otherRuns);
    QWidget* starters = widgetOf(rowOf({start, more}, 1));
    QPushButton* halt = styledButton("Stop", "");
    halt->setToolTip("Stop now, and keep what has been measured");
    halt->setMinimumWidth(starters->sizeHint().width());
    QPushButton* save = styledButton("Export", "");
    attachMenu(save, exports);
    setLayout(rowOf({{columnOf({{}, rowOf({{status_, 1}, openFile_, openFolder_, timeLeft_}, 4), bar_, {}}, 3,
                               {8, 0, 8, 0}),
                      1},
                     starters,
                     halt,
                     save}));

    const auto follow = [=] {
        starters->setEnabled(run->isEnabled());
        start->setToolTip(run->toolTip());
        // In this order, since both at once would widen a small window.
        (stop->isEnabled() ? starters : halt)->hide();
        (stop->isEnabled() ? halt : starters)->show();
    };
    follow();
    connect(run, &QAction::changed, this, follow);
    connect(stop, &QAction::changed, this, follow);
    connect(start, &QPushButton::clicked, run, &QAction::trigger);
    connect(halt, &QPushButton::clicked, stop, &QAction::trigger);

    // One case can last a minute, and nothing is reported meanwhile.
    countdown_.setInterval(1s);
    connect(&countdown_, &QTimer::timeout, this, &RunBar::countDown);
    announcement_.setSingleShot(true);
    connect(&announcement_, &QTimer::timeout, this, [this] { announce({}, true); });
}

void RunBar::setMeasuring(bool measuring, const QString& status) {
    if (!measuring && bar_->isHidden())
        return;
    countdown_.stop();
    left_.reset();
    bar_->setValue(0);
    bar_->setVisible(measuring);

    savedFile_.clear();
    statusText_ = measuring ? status : QString();
    showStatus();
}

void RunBar::setProgress(const Run& run, const Progress& progress) {
    bar_->setValue(qRound(progress.fraction * barSteps));
    if (const Device* device = findDevice(run, progress.device);
        device != nullptr && !progress.benchmark.empty())
        statusText_ =
            QString("%1 of %2: %3 on %4")
                .arg(QString::number(std::min(progress.done + 1, progress.total)),
                     QString::number(progress.total),
                     progress.repeating ? "further rounds" : toQt(benchmarkTitle(run, progress.benchmark)),
                     toQt(deviceTitle(run, *device)));
    if (!progress.waiting.empty())
        statusText_ = toQt(progress.waiting);
    left_ = progress.left;
    if (left_)
        countdown_.start();
    showStatus();
}

void RunBar::announce(const QString& message, bool lasting) {
    if (!bar_->isHidden())
        return;
    savedFile_.clear();
    statusText_ = message;
    showStatus();
    if (lasting)
        announcement_.stop();
    else
        announcement_.start(6s);
}

void RunBar::announceFile(const QString& path) {
    if (!bar_->isHidden())
        return;
    savedFile_ = QFileInfo(path).absoluteFilePath();
    statusText_ = "Saved " + QFileInfo(path).fileName();
    openFile_->setToolTip(plainTip(savedFile_));
    showStatus();
    announcement_.start(1min);
}

void RunBar::countDown() {
    left_ = std::max(left_.value_or(0s) - 1s, std::chrono::seconds(1));
    showStatus();
}

void RunBar::resizeEvent(QResizeEvent* /*event*/) {
    showStatus();
}

void RunBar::showStatus() {
    timeLeft_->setText(left_ ? timeLeftText(*left_) : QString());
    openFile_->setVisible(!savedFile_.isEmpty());
    openFolder_->setVisible(!savedFile_.isEmpty());
    status_->setAlignment(Qt::AlignVCenter | (savedFile_.isEmpty() ? Qt::AlignLeft : Qt::AlignRight));
    layout()->activate();
    status_->setText(
        status_->fontMetrics().elidedText(statusText_.simplified(), Qt::ElideRight, status_->width()));
}

} // namespace clgauge::gui
