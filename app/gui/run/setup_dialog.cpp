#include "gui/run/setup_dialog.h"

#include "analysis/fleet/fleet.h"
#include "command_lines/plan_command.h"
#include "gui/run/benchmark_tree.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "supervisor/hosts/machines.h"
#include "supervisor/jobs/forecast.h"
#include "supervisor/jobs/planning.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>

#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int chosenByHand = static_cast<int>(Suite::OnRequest);
constexpr const char* setupSettings = "run-setup";

QString roughly(std::chrono::seconds duration) {
    const auto rounded = [&](int step) { return std::max<qint64>((duration.count() + step / 2) / step, 1); };
    if (duration.count() < 90)
        return QString("About %1 s").arg(5 * rounded(5));
    if (duration.count() < 7200)
        return QString("About %1 min").arg(rounded(60));
    return QString("About %1 hours").arg(rounded(3600));
}

QString settingFor(const QString& label) {
    return label.toLower().replace(' ', '-').remove('\'');
}

QLayout* labelled(QLineEdit* edit) {
    QLabel* label = plainLabel(edit->accessibleName());
    label->setMinimumWidth(label->fontMetrics().horizontalAdvance("Several queues") + 4);
    return rowOf({label, {edit, 1}});
}

} // namespace

SetupDialog::SetupDialog(QWidget* parent)
    : QDialog(parent), suite_(new QButtonGroup(this)), benchmarks_(new BenchmarkTree),
      estimate_(plainLabel({}, TextRole::Strong)), deviceNames_(paragraph({}, TextRole::Muted)),
      inOrder_(new QCheckBox("In-order")), outOfOrder_(new QCheckBox("Out-of-order")),
      commandBuffer_(new QCheckBox("Command buffer")),
      queueCounts_(editOf("Several queues", "such as 2, 4, 8")), sizeChoices_(new QButtonGroup(this)),
      fixedSizes_(editOf("Fixed sizes", "such as 64, 16x16")), duration_(editOf("Seconds", "60")),
      command_(textBoxOf("Equivalent command", {}, 2)), problem_(paragraph()),
      copy_(styledButton("Copy", "")), run_(acceptButton(this, "Run")) {
    setWindowTitle("Set up a run");
    command_->setReadOnly(true);
    command_->setFont(fixedFont());
    command_->setFixedHeight(command_->fontMetrics().lineSpacing() * 2 + 22);
    problem_->setProperty("problem", true);
    problem_->setMinimumHeight(command_->height());
    command_->setToolTip("The same in a terminal");
    estimate_->setToolTip("A rough guess. A slow compiler or a busy device makes it longer.");
    QScrollArea* options = scrolling();
    options->setFocusPolicy(Qt::NoFocus);
    setScrolled(options, makeOptions());
    setLayout(columnOf({{rowOf({{makeBenchmarks(), 5}, {options, 4}}, 20), 1},
                        rowOf({{command_, 1}, {problem_, 1}, copy_}),
                        rowOf({estimate_, {deviceNames_, 1}, cancelButton(this), run_}, 8, {0, 4, 0, 0})},
                       8, {18, 8, 18, 14}));
    resize(QSize(840, 560).boundedTo(screen()->availableSize() * 0.9));
    recallChoices();

    connect(this, &QDialog::accepted, this, &SetupDialog::rememberChoices);
    connect(copy_, &QPushButton::clicked, this, [this] { copyText(QString::fromStdString(commandLine_)); });
    for (const QCheckBox* box : findChildren<QCheckBox*>())
        connect(box, &QCheckBox::toggled, this, &SetupDialog::validate);
    for (const QLineEdit* edit : {queueCounts_, fixedSizes_, duration_})
        connect(edit, &QLineEdit::textChanged, this, &SetupDialog::validate);
}

QLayout* SetupDialog::makeBenchmarks() {
    QBoxLayout* suites = rowOf({}, 16);
    for (const char* title : {"Quick suite", "Full suite", "Chosen"}) {
        auto* button = new QRadioButton(title);
        suite_->addButton(button, suites->count());
        suites->addWidget(button);
    }
    suites->addStretch();
    suite_->button(static_cast<int>(Suite::Quick))->setChecked(true);
    QPushButton* none = styledButton("None", "link");
    const auto takeChecks = [this] {
        suite_->button(chosenByHand)->setChecked(true);
        chosen_.clear();
        for (const Benchmark* benchmark : benchmarks_->checked())
            chosen_ << toQt(benchmark->id);
        validate();
    };
    connect(none, &QPushButton::clicked, this, [this, takeChecks] {
        benchmarks_->check([](const Benchmark&) { return false; });
        takeChecks();
    });
    connect(suite_, &QButtonGroup::idClicked, this, &SetupDialog::checkSuite);
    connect(benchmarks_, &BenchmarkTree::changedByUser, this, takeChecks);
    suites->addWidget(none);
    return columnOf({plainLabel("Benchmarks", TextRole::Section),
                     suites,
                     {cardOf(columnOf({benchmarks_}, 0, {5, 5, 5, 5})), 1}},
                    8, {0, 8, 0, 4});
}

QLayout* SetupDialog::makeOptions() {
    sizeChoices_->setExclusive(false);
    QBoxLayout* options = columnOf(
        {sectionOf("Queue modes", "With none chosen: in-order, and every mode for the queue studies."),
         rowOf({inOrder_, outOfOrder_, {}}, 16), commandBuffer_, labelled(queueCounts_),
         sectionOf("Local sizes", "With none chosen: tuned.")});
    // In the order of LocalSizeChoice.
    for (const char* title : {"Tuned by clgauge", "The driver's choice", "A sweep over every valid size"}) {
        auto* box = new QCheckBox(title);
        sizeChoices_->addButton(box, static_cast<int>(sizeChoices_->buttons().size()));
        options->addWidget(box);
    }
    options->addLayout(labelled(fixedSizes_));
    options->addWidget(
        widgetOf(columnOf({sectionOf("Duration", "Of the sustained benchmark."), labelled(duration_)}, 6)));
    options->addStretch();
    options->setSpacing(6);
    options->setContentsMargins(3, 0, 3, 0);
    return options;
}

void SetupDialog::prepare(SharedRun machine, std::vector<std::string> devices,
                          std::vector<Machine> machines) {
    machine_ = std::move(machine);
    devices_ = std::move(devices);
    machines_ = std::move(machines);
    std::vector<std::string> names;
    for (const std::string& id : devices_)
        names.push_back(deviceTitle(*machine_, *findDevice(*machine_, id)));
    deviceNames_->setText("on " + toQt(formatSome(names)));
    benchmarks_->setCatalogue(*machine_);
    checkSuite();
}

void SetupDialog::recallChoices() {
    QSettings settings;
    settings.beginGroup(setupSettings);
    if (QAbstractButton* suite = suite_->button(settings.value("suite").toInt()))
        suite->setChecked(true);
    chosen_ = settings.value("benchmarks").toStringList();
    for (QCheckBox* box : findChildren<QCheckBox*>())
        box->setChecked(settings.value(settingFor(box->text())).toBool());
    for (QLineEdit* edit : {queueCounts_, fixedSizes_, duration_})
        edit->setText(settings.value(settingFor(edit->accessibleName())).toString());
}

void SetupDialog::rememberChoices() const {
    QSettings settings;
    settings.beginGroup(setupSettings);
    settings.setValue("suite", suite_->checkedId());
    settings.setValue("benchmarks", chosen_);
    for (const QCheckBox* box : findChildren<QCheckBox*>())
        settings.setValue(settingFor(box->text()), box->isChecked());
    for (const QLineEdit* edit : {queueCounts_, fixedSizes_, duration_})
        settings.setValue(settingFor(edit->accessibleName()), edit->text());
}

void SetupDialog::checkSuite() {
    if (suite_->checkedId() != chosenByHand)
        benchmarks_->check([this](const Benchmark& benchmark) {
            return static_cast<int>(benchmark.suite) <= suite_->checkedId();
        });
    else if (!chosen_.isEmpty())
        benchmarks_->check(
            [this](const Benchmark& benchmark) { return chosen_.contains(toQt(benchmark.id)); });
    validate();
}

Plan SetupDialog::plan() const {
    Plan plan{.devices = devices_};
    if (suite_->checkedId() != chosenByHand) {
        plan.suite = static_cast<Suite>(suite_->checkedId());
    } else {
        for (const Benchmark* benchmark : benchmarks_->checked())
            plan.benchmarks.push_back(benchmark->id);
        if (plan.benchmarks.empty())
            throw InputError("Choose at least one benchmark.");
    }

    if (inOrder_->isChecked())
        plan.queues.push_back(QueueMode::inOrder());
    if (outOfOrder_->isChecked())
        plan.queues.push_back(QueueMode::unordered());
    for (const std::string& entry : entriesOf(*queueCounts_)) {
        const std::size_t count = parseCount(entry).value_or(0);
        if (count < 2 || count > QueueMode::mostQueues)
            throw InputError("\"" + entry + "\" is not a number of queues from 2 to " +
                             std::to_string(QueueMode::mostQueues) + ".");
        addOnce(plan.queues, QueueMode::multi(count));
    }
    if (commandBuffer_->isChecked())
        plan.queues.push_back(QueueMode::recorded());

    for (QAbstractButton* box : sizeChoices_->buttons()) {
        if (box->isChecked())
            plan.localSizes.push_back({static_cast<LocalSizeChoice>(sizeChoices_->id(box))});
    }
    for (const std::string& entry : entriesOf(*fixedSizes_))
        addOnce(plan.localSizes, parseLocalSizeRequest(entry));

    if (const QString typed = duration_->text().trimmed(); duration_->isEnabled() && !typed.isEmpty()) {
        constexpr int longest = 86400;
        if (typed.toInt() < 1 || typed.toInt() > longest)
            throw InputError("The duration must be a whole number of seconds from 1 to " +
                             std::to_string(longest) + ".");
        plan.duration = std::chrono::seconds(typed.toInt());
    }
    checkPlan(*machine_, plan);
    return plan;
}

void SetupDialog::validate() {
    const std::vector<const Benchmark*> chosen = benchmarks_->checked();
    duration_->setEnabled(std::ranges::any_of(
        chosen, [](const Benchmark* benchmark) { return benchmark->traits.role == Role::Sustained; }));
    duration_->parentWidget()->setVisible(duration_->isEnabled());
    const QString problem = problemOf([this] { commandLine_ = commandFor(*machine_, plan(), machines_); });
    const bool valid = problem.isEmpty();
    command_->setPlainText(toQt(commandLine_));
    showText(problem_, problem);
    estimate_->setText(valid ? roughly(expectedDuration(*machine_, plan())) : "Nothing to run");
    command_->setVisible(valid);
    copy_->setEnabled(valid);
    run_->setEnabled(valid);
}

} // namespace clgauge::gui
