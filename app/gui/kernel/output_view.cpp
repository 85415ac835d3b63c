#include "gui/kernel/output_view.h"

#include "analysis/tuning/search_outcome.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/placeholder.h"
#include "kernel/setup/answer_options.h"
#include "supervisor/output_jobs.h"
#include "text/figures.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>

namespace clgauge::gui {

/// As large as fits, with square pixels.
class OutputPicture final : public QWidget {
public:
    void setImage(QImage image) {
        image_ = std::move(image);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QSize fitted = image_.size().scaled(size(), Qt::KeepAspectRatio).expandedTo({8, 8});
        QPainter painter(this);
        const QRect box(QPoint((width() - fitted.width()) / 2, 0), fitted);
        // Averaging keeps a trace of a pixel that plain shrinking would drop.
        if (fitted.width() < image_.width())
            painter.drawImage(box, image_.scaled(fitted * devicePixelRatio(), Qt::IgnoreAspectRatio,
                                                 Qt::SmoothTransformation));
        else
            painter.drawImage(box, image_);
    }

private:
    QImage image_;
};

namespace {

enum class ShownSide { Output, Reference, Differences };

QString typeAndShapeOf(const OutputArray& array) {
    QStringList extents;
    for (const std::size_t extent : array.shape)
        extents.prepend(QString::number(extent));
    return toQt(toString(array.type)) + '[' + extents.join('x') + ']';
}

} // namespace

OutputView::OutputView(Workspace& workspace, const KernelRuns& runs)
    : workspace_(workspace), runs_(runs), placeholder_(new Placeholder),
      launch_(paragraph({}, TextRole::Muted)), names_(new QComboBox), side_(new QComboBox),
      forms_(tabsOf("Form of the output", {"Values", "Picture"})), summary_(paragraph()),
      next_(styledButton("Next difference", "link")), legend_(paragraph({}, TextRole::Muted)),
      views_(new QStackedWidget), values_(new QTableView), picture_(new OutputPicture) {
    names_->setAccessibleName("Shown output");
    names_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    side_->setAccessibleName("Shown side");
    side_->addItems({"As measured", "Reference", "Differences"});
    forms_->setUsesScrollButtons(false);
    values_->setModel(&grid_);
    values_->setAccessibleName("Values of the output");
    values_->setTabKeyNavigation(false);
    values_->setWordWrap(false);
    values_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    values_->verticalHeader()->setProperty("look", "tight");
    values_->setCornerButtonEnabled(false);
    picture_->setAccessibleName("Picture of the output");
    views_->addWidget(values_);
    views_->addWidget(widgetOf(columnOf({legend_, {picture_, 1}})));

    addWidget(placeholder_);
    addWidget(cardOf(
        columnOf({launch_, rowOf({{names_, 1}, side_}), summary_, rowOf({forms_, {}, next_}), {views_, 1}}, 6,
                 {14, 12, 14, 12})));

    connect(names_, &QComboBox::activated, this, &OutputView::showOutput);
    connect(side_, &QComboBox::activated, this, &OutputView::showOutput);
    connect(forms_, &QTabBar::currentChanged, this, &OutputView::showOutput);
    connect(next_, &QPushButton::clicked, this, &OutputView::showNextDifference);
}

void OutputView::display(const Result* result) {
    const bool possible = result != nullptr && runs_.plan() && !runs_.measuring();
    if (possible && asked_ == std::pair{runs_.id(), *result})
        return;
    workspace_.jobs().cancelSideJob(this);
    asked_.reset();
    outputs_.reset();
    grid_.setContents({});
    setCurrentWidget(placeholder_);
    if (!possible) {
        placeholder_->say("No output yet", runs_.measuring()
                                               ? "It can be read once the run has ended."
                                               : "Measure the kernel, and see here what it writes.");
        return;
    }
    asked_ = {runs_.id(), *result};
    launch_->setText("Launched with " + toQt(textToPaste(*runs_.run(), *result)));
    placeholder_->say({}, "Launching the kernel…");
    workspace_.jobs().startSideJob(
        this,
        [this, plan = *runs_.plan(), launch = *result](Supervisor& supervisor, Run& machine) {
            return [this, read = std::make_shared<const LaunchOutputs>(
                              readOutputs(supervisor, machine, plan, launch))] { take(read); };
        },
        [this](const QString& reason) { placeholder_->say("The output cannot be read", reason); });
}

void OutputView::take(std::shared_ptr<const LaunchOutputs> outputs) {
    if (outputs->outputs.empty()) {
        placeholder_->say("No output", outputs->problem.empty()
                                           ? "The kernel has nothing that it may write to."
                                           : toQt(outputs->problem));
        return;
    }
    outputs_ = std::move(outputs);
    const QVariant chosen = names_->currentData();
    names_->clear();
    for (const OutputArray& array : outputs_->outputs)
        names_->addItem(toQt(array.name) + ": " + typeAndShapeOf(array), toQt(array.name));
    names_->setCurrentIndex(std::max(names_->findData(chosen), 0));
    setCurrentIndex(1);
    showOutput();
}

void OutputView::showOutput() {
    if (!outputs_)
        return;
    const KernelSetup& setup = runs_.plan()->kernel->setup;
    const OutputArray& output = outputs_->outputs.at(static_cast<std::size_t>(names_->currentIndex()));
    const OutputArray* reference = findOutput(outputs_->reference, output.name);
    const auto side =
        reference != nullptr ? static_cast<ShownSide>(side_->currentIndex()) : ShownSide::Output;
    OutputGrid::Contents contents{outputs_, &output, reference, {}, "Reference"};
    if (reference != nullptr)
        contents.differences = differingElements(setup, output, *reference);
    if (side == ShownSide::Reference) {
        std::swap(contents.shown, contents.other);
        contents.otherName = "Measured";
    }

    const std::size_t differing = contents.differences.size();
    const std::string against = referenceName(setup);
    showText(summary_,
             reference == nullptr ? QString()
             : differing == 0
                 ? toQt("Every element agrees with " + against + '.')
                 : toQt(withThousands(std::to_string(differing)) + " of " +
                        withThousands(std::to_string(output.bytes.size() / output.type.bytes())) +
                        " elements" + (differing == 1 ? " differs from " : " differ from ") + against + '.'));
    side_->setVisible(reference != nullptr);
    next_->setVisible(differing > 0);
    grid_.setContents(std::move(contents));
    values_->horizontalHeader()->setDefaultSectionSize(
        fontMetrics().horizontalAdvance('0') *
        static_cast<int>(output.type.lanes * std::min<std::size_t>(3 * output.type.laneBytes + 2, 22) + 1));
    views_->setCurrentIndex(forms_->currentIndex());
    if (views_->currentWidget() != values_) {
        OutputGrid::Picture picture = grid_.picture(side == ShownSide::Differences);
        picture_->setImage(std::move(picture.image));
        legend_->setText(picture.legend);
    }
}

void OutputView::showNextDifference() {
    forms_->setCurrentIndex(0);
    const QModelIndex next = grid_.differenceAfter(values_->currentIndex());
    values_->setCurrentIndex(next);
    values_->scrollTo(next, QTableView::PositionAtCenter);
}

} // namespace clgauge::gui
