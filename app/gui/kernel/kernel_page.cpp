#include "gui/kernel/kernel_page.h"

#include "command_lines/plan_command.h"
#include "gui/kernel/argument_fields.h"
#include "gui/kernel/find_bar.h"
#include "gui/kernel/kernel_form.h"
#include "gui/kernel/kernel_results.h"
#include "gui/kernel/launch_cards.h"
#include "gui/kernel/output_view.h"
#include "gui/kernel/reopened_setup.h"
#include "gui/kernel/source_bar.h"
#include "gui/kernel/source_editor.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_area.h"
#include "gui/workspace/recording_job.h"
#include "kernel/files/setup_files.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/setup_paths.h"
#include "supervisor/jobs/planning.h"
#include "supervisor/kernel_jobs.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace clgauge::gui {

KernelPage::KernelPage(Workspace& workspace)
    : workspace_(workspace), builder_(workspace), runs_(workspace), bar_(new SourceBar(draft_)),
      editor_(new SourceEditor), find_(new FindBar(editor_)), messages_(new MessageList),
      form_(new KernelForm(this)), kernels_(new QComboBox), arguments_(new ArgumentFields),
      cardsHolder_(widgetOf(columnOf({}))), results_(new KernelResults(runs_)),
      output_(new OutputView(workspace, runs_)), skipped_(paragraph({}, TextRole::Muted)),
      status_(paragraph()), build_(styledButton("Build", "")), copy_(styledButton("Copy command", "")),
      oclgrind_(styledButton("Run under Oclgrind", "")), measure_(styledButton("Measure", "primary")) {
    // These are shares: both halves follow the window's width.
    QSplitter* halves =
        splitterOf(Qt::Horizontal,
                   {{widgetOf(columnOf({bar_, find_, {editor_, 1}, messages_})), 5400}, {makeTabs(), 4600}});
    setLayout(columnOf({{halves, 1}, skipped_, status_, makeFooter()}, 8));
    followEdits();
    showDraft();
}

KernelPage::~KernelPage() {
    // The widgets refer to members, which would otherwise go first.
    qDeleteAll(findChildren<QSplitter*>(Qt::FindDirectChildrenOnly));
}

void KernelPage::open(const QString& path) {
    bar_->open(path);
}

void KernelPage::reopen(int id) {
    bar_->replaceDraft(reopenedSetup(workspace_.findRecord(id)->run->plan.value()), [this, id] {
        runs_.show(id);
        turnTo(Tab::Results);
    });
}

void KernelPage::saveSource() {
    bar_->saveSource();
}

void KernelPage::startFinding() {
    find_->start();
}

QWidget* KernelPage::makeTabs() {
    tabs_ = tabsOf("Kernel views", {"Set-up", "Measured", "Output"});
    auto* views = new QStackedWidget;
    for (QWidget* view : std::initializer_list<QWidget*>{makeSettings(), results_, output_})
        views->addWidget(view);
    connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    connect(tabs_, &QTabBar::currentChanged, this, &KernelPage::displayOutput);
    connect(&runs_, &KernelRuns::changed, this, &KernelPage::displayOutput);
    connect(results_, &KernelResults::plotsWanted, this, [this] { emit plotsWanted(runs_.id()); });
    return widgetOf(columnOf({tabs_, {views, 1}}));
}

void KernelPage::turnTo(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
}

// It costs a launch, so it waits until it is looked at.
void KernelPage::displayOutput() {
    if (static_cast<Tab>(tabs_->currentIndex()) == Tab::Output)
        output_->display(results_->chosenResult());
}

QWidget* KernelPage::makeSettings() {
    kernels_->setAccessibleName("Kernel name");
    kernels_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto section = [](const char* title, std::initializer_list<Part> parts) {
        return cardOf(
            columnOf({plainLabel(title, TextRole::Section), columnOf(parts, 6)}, 8, {14, 12, 14, 14}));
    };
    using Group = KernelForm::Group;
    settings_ = new FormArea(
        columnOf({section("Launch", {formRow("Kernel", kernels_), form_->layoutOf(Group::Launch)}),
                  cardsHolder_,
                  section("Arguments", {arguments_}),
                  section("Building", {form_->layoutOf(Group::Build)}),
                  section("Searching", {form_->layoutOf(Group::Search)}),
                  section("Checking", {form_->layoutOf(Group::Checking)}),
                  section("Measuring", {form_->layoutOf(Group::Measuring)}),
                  {}}));
    settings_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 38);
    return settings_;
}

QLayout* KernelPage::makeFooter() {
    build_->setShortcut(Qt::CTRL | Qt::Key_B);
    status_->setProperty("problem", true);
    measure_->setShortcut(Qt::CTRL | Qt::Key_Return);
    oclgrind_->setToolTip("Simulate one launch, and list invalid accesses and data races");
    connect(build_, &QPushButton::clicked, &builder_, &KernelBuilder::build);
    connect(oclgrind_, &QPushButton::clicked, this, &KernelPage::simulate);
    // The plan was sound when the button was enabled, but a raw file may have gone since.
    const auto withPlan = [this](QPushButton* button, const std::function<void(const Plan&)>& act) {
        connect(button, &QPushButton::clicked, this, [this, act] {
            try {
                act(plan());
            } catch (const InputError&) {
                displayFooter();
            }
        });
    };
    withPlan(measure_, [this](const Plan& made) { measure(made); });
    withPlan(copy_, [this](const Plan& made) {
        copyText(QString::fromStdString(commandFor(*workspace_.machine(), made)));
    });
    QBoxLayout* footer = rowOf({{}, build_, copy_, oclgrind_, measure_});
    if (!findOclgrind())
        oclgrind_->hide();
    return footer;
}

void KernelPage::followEdits() {
    const auto change = [this](const auto& apply) {
        KernelSetup setup = draft_.setup();
        apply(setup);
        draft_.edit(std::move(setup));
    };
    // Not textChanged(), which highlighting emits too.
    connect(editor_->document(), &QTextDocument::contentsChange, this, [this, change] {
        if (!fillingEditor_ && editor_->source() != QString::fromStdString(draft_.setup().source))
            change([this](KernelSetup& setup) { setup.source = editor_->source().toStdString(); });
    });
    connect(form_, &KernelForm::edited, this, [this, change] {
        change([this](KernelSetup& setup) { formProblem_ = form_->readInto(setup); });
        displayFooter();
    });
    connect(kernels_, &QComboBox::activated, this, [this, change](std::size_t index) {
        change([&](KernelSetup& setup) {
            // Arguments are one kernel's.
            if (const std::string name = kernelNames(builder_.builds()).at(index);
                name != shownSetup().kernel) {
                setup.kernel = name;
                setup.arguments.clear();
            }
        });
    });
    connect(arguments_, &ArgumentFields::edited, this, [this, change](std::size_t row, const QString& text) {
        if (const BuiltKernel* kernel = findKernel(builder_.builds(), shownSetup().kernel))
            change([&](KernelSetup& setup) { setArgument(setup, *kernel, row, text.toStdString()); });
    });
    connect(messages_, &MessageList::picked, this, [this](const Diagnostic& picked) {
        if (picked.file == sourceNameOf(draft_.setup()))
            editor_->goTo(static_cast<int>(picked.line), static_cast<int>(picked.column));
    });

    connect(&draft_, &KernelDraft::replaced, this, &KernelPage::showDraft);
    connect(&draft_, &KernelDraft::changed, this, &KernelPage::followDraft);
    connect(&draft_, &KernelDraft::headersChanged, &builder_, &KernelBuilder::invalidate);
    connect(&builder_, &KernelBuilder::changed, this, [this] {
        workspace_.jobs().cancelSideJob(this);
        simulation_.reset();
        display();
    });
    connect(&workspace_.jobs(), &JobQueue::changed, this, &KernelPage::display);
    connect(&workspace_.recorder(), &RecordingJob::changed, this, &KernelPage::display);
}

void KernelPage::showDraft() {
    {
        const QScopedValueRollback filling(fillingEditor_, true);
        editor_->setPlainText(QString::fromStdString(draft_.setup().source));
    }
    form_->show(draft_.setup());
    formProblem_.clear();
    runs_.forget();
    turnTo(Tab::Setup);
    arguments_->setRows({}, {});
    builder_.forget();
    builder_.follow(draft_.setup());
    builder_.invalidate();
    if (builder_.state() == KernelBuilder::State::Building)
        builder_.build();
}

void KernelPage::followDraft() {
    if (const QString source = QString::fromStdString(draft_.setup().source); source != editor_->source()) {
        const QScopedValueRollback filling(fillingEditor_, true);
        editor_->replaceSource(source);
    }
    builder_.follow(draft_.setup());
    display();
}

void KernelPage::display() {
    settings_->holdFocusedField();
    const SourceMessages messages = simulation_.value_or(messagesOf(builder_, workspace_));
    messages_->setMessages(messages);
    // While the source is ahead of the build, the lines have moved.
    editor_->markLines(builder_.state() == KernelBuilder::State::Built
                           ? messages.linesOf(sourceNameOf(draft_.setup()))
                           : std::map<int, Severity>());
    displayKernel();
    displayFooter();
    orderTabsByLayout(this);
}

void KernelPage::displayKernel() {
    const KernelSetup setup = shownSetup();
    kernels_->clear();
    for (const std::string& name : kernelNames(builder_.builds())) {
        kernels_->addItem(toQt(name));
        if (name == setup.kernel)
            kernels_->setCurrentIndex(kernels_->count() - 1);
    }
    kernels_->setEnabled(kernels_->count() > 0);

    if (const BuiltKernel* kernel = findKernel(builder_.builds(), setup.kernel))
        arguments_->setRows(argumentRows(setup, *kernel), "This kernel takes none.");
    else
        arguments_->setRows({}, "They are read from the kernel once it is built.");

    delete cards_;
    cards_ = widgetOf(launchCards(*workspace_.machine(), setup, builder_.builds()));
    cardsHolder_->layout()->addWidget(cards_);
    cardsHolder_->setVisible(cards_->layout()->count() > 0);
}

void KernelPage::displayFooter() {
    const bool built = builder_.state() == KernelBuilder::State::Built;
    QString problem = formProblem_;
    QString command;
    std::vector<std::string> skipped;
    settings_->holdFocusedField();
    if (built && problem.isEmpty()) {
        try {
            const Plan made = plan();
            command = toQt(commandFor(*workspace_.machine(), made));
            skipped = form_->unreadSizes(draft_.setup());
            for (const LocalSizeRequest& size : draft_.setup().localSizes) {
                if (!contains(made.localSizes, size))
                    skipped.push_back(toString(size));
            }
        } catch (const InputError& error) {
            // The list of messages says why nothing was built, and says it better.
            if (!kernelNames(builder_.builds()).empty())
                problem = toQt(error.what());
        }
    }
    showText(status_, problem);
    showText(skipped_,
             skipped.empty() ? QString() : toQt("Skipped, as no valid local size: " + formatList(skipped)));
    const bool ready = !command.isEmpty();
    build_->setVisible(builder_.state() == KernelBuilder::State::Stale ||
                       builder_.state() == KernelBuilder::State::Failed);
    // A command reads the file, which must then hold what the editor does.
    const bool saved = !draft_.setup().file.empty() && !draft_.edited();
    copy_->setEnabled(ready && saved);
    copy_->setToolTip(saved ? plainTip(command) : "Save the source first");
    oclgrind_->setEnabled(built && formProblem_.isEmpty() && kernels_->count() > 0 && !workspace_.busy());
    measure_->setEnabled(ready && !workspace_.busy());
}

KernelSetup KernelPage::shownSetup() const {
    KernelSetup setup = draft_.setup();
    const std::vector<std::string> names = kernelNames(builder_.builds());
    if (!names.empty() && !contains(names, setup.kernel))
        setup.kernel = names.front();
    return setup;
}

Plan KernelPage::plan() const {
    KernelSetup setup = shownSetup();
    if (setup.reference && !setup.reference->file.empty())
        setup.reference->source = readKernelSource(pathFromUtf8(setup.reference->file));
    Plan made = planKernel(std::move(setup), builder_.builds());
    const std::vector<LocalSizeRequest> asked = made.localSizes;
    std::vector<LocalSizeRequest> valid;
    for (const LocalSizeRequest& size : asked) {
        made.localSizes = {size};
        if (problemOf([&] { checkPlan(*workspace_.machine(), made); }).isEmpty())
            valid.push_back(size);
    }
    made.localSizes = valid.empty() ? asked : valid;
    checkPlan(*workspace_.machine(), made);
    return made;
}

void KernelPage::measure(const Plan& made) {
    if (draft_.onDisk())
        rememberFolders(made.kernel->setup);
    runs_.measure(made);
    if (static_cast<Tab>(tabs_->currentIndex()) == Tab::Setup)
        turnTo(Tab::Results);
}

void KernelPage::simulate() {
    const auto tell = [this](SourceMessages messages) {
        simulation_ = std::move(messages);
        display();
    };
    tell({"Running under Oclgrind…"});
    workspace_.jobs().startSideJob(
        this,
        [tell, setup = shownSetup()](Supervisor& supervisor, Run& /*machine*/) {
            return [tell, simulation = simulateKernel(supervisor, setup)] { tell(messagesOf(simulation)); };
        },
        [tell](const QString& reason) {
            tell({reason, Severity::Error});
        });
}

} // namespace clgauge::gui
