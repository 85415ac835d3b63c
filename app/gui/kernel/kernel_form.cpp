#include "gui/kernel/kernel_form.h"

#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "model/names.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>

#include <algorithm>
#include <functional>

namespace clgauge::gui {

struct KernelForm::Field {
    Group group;
    const char* name;
    const char* example;
    const char* help;
    QString (*show)(const KernelSetup&);
    /// Throws InputError, and then changes nothing.
    void (*read)(const QLineEdit&, KernelSetup&);
};

namespace {

template <std::string KernelSetup::*member>
QString showText(const KernelSetup& setup) {
    return QString::fromStdString(setup.*member);
}

template <std::string KernelSetup::*member>
void readText(const QLineEdit& edit, KernelSetup& setup) {
    setup.*member = edit.text().trimmed().toStdString();
}

template <auto member>
QString showList(const KernelSetup& setup) {
    QStringList entries;
    for (const auto& item : setup.*member)
        entries << QString::fromStdString(toString(item));
    return entries.join(", ");
}

void readQueues(const QLineEdit& edit, KernelSetup& setup) {
    std::vector<QueueMode> queues;
    for (const std::string& entry : entriesOf(edit))
        addOnce(queues, parseQueueMode(entry));
    setup.queues = std::move(queues);
}

QString showLocalSizes(const KernelSetup& setup) {
    return setup.local.empty() ? showList<&KernelSetup::localSizes>(setup)
                               : showText<&KernelSetup::local>(setup);
}

bool namesLocalSize(const std::string& entry) {
    return problemOf([&] { parseLocalSizeRequest(entry); }).isEmpty();
}

void readLocalSizes(const QLineEdit& edit, KernelSetup& setup) {
    std::vector<std::string> entries = entriesOf(edit);
    if (!std::ranges::all_of(entries, namesLocalSize)) {
        try {
            // A size in terms of macros keeps its capitals and its spaces.
            setLocalSizes(setup, {edit.text().toStdString()});
            return;
        } catch (const InputError&) {
            if (std::ranges::none_of(entries, namesLocalSize))
                throw;
        }
    }
    std::erase_if(entries, std::not_fn(namesLocalSize));
    setLocalSizes(setup, entries);
}

// Quoted as QProcess::splitCommand() reads them.
QString showMacros(const KernelSetup& setup) {
    QStringList words;
    for (const Define& define : setup.defines) {
        const QString word = QString::fromStdString(toString(define)).replace('"', R"(""")");
        words << (word.contains(' ') ? '"' + word + '"' : word);
    }
    return words.join(' ');
}

void readMacros(const QLineEdit& edit, KernelSetup& setup) {
    std::vector<Define> defines;
    QStringList words = QProcess::splitCommand(edit.text());
    words.removeAll("-D");
    while (!words.isEmpty()) {
        QString word = words.takeFirst();
        // In "TILE=8, 16" the space parts no macros.
        while (word.endsWith(',') && !words.isEmpty() && !words.front().contains('='))
            word += words.takeFirst();
        defines.push_back(parseDefine(word.mid(word.startsWith("-D") ? 2 : 0).toStdString()));
    }
    setup.defines = std::move(defines);
}

std::vector<std::string> partsBetweenSemicolons(const QLineEdit& edit) {
    std::vector<std::string> parts;
    for (const QString& part : edit.text().remove('"').split(';')) {
        if (!part.trimmed().isEmpty())
            parts.push_back(part.trimmed().toStdString());
    }
    return parts;
}

template <std::vector<std::string> KernelSetup::*member>
QString showParts(const KernelSetup& setup) {
    QStringList parts;
    for (const std::string& part : setup.*member)
        parts << QString::fromStdString(part);
    return parts.join("; ");
}

template <std::vector<std::string> KernelSetup::*member>
void readParts(const QLineEdit& edit, KernelSetup& setup) {
    setup.*member = partsBetweenSemicolons(edit);
}

QString showExpected(const KernelSetup& setup) {
    QStringList parts;
    for (const auto& [name, file] : setup.expected)
        parts << QString::fromStdString(name + "=@" + file);
    return parts.join("; ");
}

void readExpected(const QLineEdit& edit, KernelSetup& setup) {
    std::map<std::string, std::string> expected;
    for (const std::string& part : partsBetweenSemicolons(edit))
        expected.insert(parseNamedFile("It", part));
    setup.expected = std::move(expected);
}

QString showChecks(const KernelSetup& setup) {
    QStringList parts;
    for (const auto& [name, check] : setup.checks)
        parts << QString::fromStdString(name) + '=' + toQt(nameOf(check));
    return parts.join("; ");
}

void readChecks(const QLineEdit& edit, KernelSetup& setup) {
    std::map<std::string, OutputCheck> checks;
    for (const std::string& part : partsBetweenSemicolons(edit))
        checks.insert(parseOutputCheck(part));
    setup.checks = std::move(checks);
}

QString showReference(const KernelSetup& setup) {
    return setup.reference ? QString::fromStdString(toString(*setup.reference)) : QString();
}

void readReference(const QLineEdit& edit, KernelSetup& setup) {
    // A set-up file may also have given it sizes.
    if (edit.text() == showReference(setup))
        return;
    if (edit.text().trimmed().isEmpty())
        setup.reference.reset();
    else
        setup.reference = parseReference(edit.text().toStdString());
}

QString showBaseline(const KernelSetup& setup) {
    return setup.baselineSize ? QString::fromStdString(toString(*setup.baselineSize)) : QString();
}

void readBaseline(const QLineEdit& edit, KernelSetup& setup) {
    if (edit.text().trimmed().isEmpty())
        setup.baselineSize.reset();
    else
        setup.baselineSize = parseSingleSize("It", edit.text().toStdString());
}

/// Nothing for an empty field.
std::optional<double> numberIn(const QLineEdit& edit, const std::string& examples) {
    const QString typed = edit.text().trimmed().replace(',', '.');
    if (typed.isEmpty())
        return std::nullopt;
    bool isNumber = false;
    const double number = typed.toDouble(&isNumber);
    if (!isNumber || !qIsFinite(number))
        throw InputError('"' + edit.text().toStdString() + "\" is not a number such as " + examples + '.');
    return number;
}

QString showBudget(const KernelSetup& setup) {
    return setup.budget ? QString::number(*setup.budget, 'f', QLocale::FloatingPointShortest) : QString();
}

void readBudget(const QLineEdit& edit, KernelSetup& setup) {
    setup.budget = numberIn(edit, "60");
}

QString showTolerance(const KernelSetup& setup) {
    return setup.tolerance == KernelSetup::usualTolerance
               ? QString()
               : QString::number(setup.tolerance, 'g', QLocale::FloatingPointShortest);
}

void readTolerance(const QLineEdit& edit, KernelSetup& setup) {
    setup.tolerance = numberIn(edit, "0.001 or 1e-6").value_or(KernelSetup::usualTolerance);
}

} // namespace

const std::vector<KernelForm::Field>& KernelForm::fields() {
    using Setup = KernelSetup;
    static const std::vector<Field> all{
        {Group::Launch, "Global size", "such as 1048576 or 1920x1080",
         "Work-items in each dimension. It is launched as it is, unless it is rounded up.",
         showText<&Setup::global>, readText<&Setup::global>},
        {Group::Launch, "Local sizes", "auto; or sweep, driver, 16x16",
         "Sizes to check and to measure. \"sweep\" measures the valid ones, \"driver\" leaves the choice to "
         "the driver, and \"auto\" tries a few. BXxBY follows the macros BX and BY.",
         showLocalSizes, readLocalSizes},
        {Group::Launch, "Global offset", "none", "The first global id in each dimension.",
         showText<&Setup::offset>, readText<&Setup::offset>},
        {Group::Build, "Macros", "such as TILE=8,16,32 FAST",
         "-D values, parted by spaces. A list is swept together with the local size. Quote a macro that "
         "holds a space.",
         showMacros, readMacros},
        {Group::Build, "Options", "such as -cl-fast-relaxed-math", "Passed to clBuildProgram.",
         showText<&Setup::options>, readText<&Setup::options>},
        {Group::Build, "Include folders", "parted by semicolons",
         "Where #include looks after the source's own folder.", showParts<&Setup::includeFolders>,
         readParts<&Setup::includeFolders>},
        {Group::Build, "Other sources", "parted by semicolons",
         "Files that come before this one in one program.", showParts<&Setup::filesBefore>,
         readParts<&Setup::filesBefore>},
        {Group::Search, "Where", "such as TILE*TILE <= 256",
         "Conditions on the macros and the local size, parted by semicolons. What fails one is never built.",
         showParts<&Setup::where>, readParts<&Setup::where>},
        {Group::Search, "Budget in seconds", "every combination",
         "The search tries the likeliest combinations within this time.", showBudget, readBudget},
        {Group::Checking, "Reference kernel", "such as naive or old.cl:blur",
         "A kernel whose outputs are right. It gets the same arguments.", showReference, readReference},
        {Group::Checking, "Expected outputs", "such as out=@right.npy",
         "Files that hold the right outputs, parted by semicolons.", showExpected, readExpected},
        {Group::Checking, "Compare by", "such as out=sum",
         "For each output: sum, sorted, bytes or ignore, parted by semicolons. Otherwise element by element.",
         showChecks, readChecks},
        {Group::Checking, "Tolerance", "0.0001",
         "How far floating-point outputs may differ between local sizes and devices, relative to their size.",
         showTolerance, readTolerance},
        {Group::Measuring, "Size in use", "such as 16x16 or driver",
         "The local size that your program has now. The winner is set against it.", showBaseline,
         readBaseline},
        {Group::Measuring, "Queue modes", "in-order; or out-of-order, multi:4",
         "Each is measured by itself: in-order, out-of-order, multi:N or command-buffer.",
         showList<&Setup::queues>, readQueues},
        {Group::Measuring, "FLOP a launch", "such as 2*n", "Gives a rate in GFLOP/s beside the time.",
         showText<&Setup::flops>, readText<&Setup::flops>},
        {Group::Measuring, "Integer operations", "such as 3*n", "Of one launch. Gives a rate in GOP/s.",
         showText<&Setup::operations>, readText<&Setup::operations>},
        {Group::Measuring, "Bytes a launch", "such as 12*n", "Read and written. Gives a rate in GB/s.",
         showText<&Setup::bytes>, readText<&Setup::bytes>},
    };
    return all;
}

QLayout* KernelForm::layoutOf(Group group) {
    QBoxLayout* rows = columnOf({}, 6);
    for (const Field& field : fields()) {
        if (field.group != group)
            continue;
        QLineEdit* edit = editOf(field.name, field.example);
        edit->setToolTip(plainTip(field.help));
        connect(edit, &QLineEdit::textEdited, this, &KernelForm::edited);
        edits_.emplace_back(&field, edit);
        rows->addLayout(formRow(field.name, edit));
    }
    if (group == Group::Launch) {
        pad_ = new QCheckBox("Round the global size up");
        pad_->setToolTip(
            "To each local size, as most hosts do. The kernel must ignore the extra work-items.");
        connect(pad_, &QCheckBox::clicked, this, &KernelForm::edited);
        rows->addWidget(pad_);
    }
    return rows;
}

void KernelForm::show(const KernelSetup& setup) {
    for (const auto& [field, edit] : edits_) {
        edit->setText(field->show(setup));
        edit->setCursorPosition(0);
    }
    pad_->setChecked(setup.pad);
}

QString KernelForm::readInto(KernelSetup& setup) const {
    QString problem;
    setup.pad = pad_->isChecked();
    // A local size may name a macro.
    auto ordered = edits_;
    std::stable_partition(ordered.begin(), ordered.end(),
                          [](const auto& each) { return each.first->group == Group::Build; });
    for (const auto& [field, edit] : ordered) {
        try {
            field->read(*edit, setup);
        } catch (const InputError& error) {
            if (problem.isEmpty())
                problem = QString(field->name) + ": " + toQt(error.what());
        }
    }
    return problem;
}

std::vector<std::string> KernelForm::unreadSizes(const KernelSetup& setup) const {
    const auto sizes =
        std::ranges::find_if(edits_, [](const auto& each) { return each.first->read == readLocalSizes; });
    std::vector<std::string> entries =
        setup.local.empty() ? entriesOf(*sizes->second) : std::vector<std::string>{};
    std::erase_if(entries, namesLocalSize);
    return entries;
}

int formLabelWidth() {
    return QFontMetrics(fontOf(TextRole::Body)).horizontalAdvance("Integer operations") + 4;
}

QLayout* formRow(const QString& name, QWidget* field) {
    QLabel* label = plainLabel(name, TextRole::Muted);
    label->setMinimumWidth(formLabelWidth());
    return rowOf({label, {field, 1}});
}

} // namespace clgauge::gui
