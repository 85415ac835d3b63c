#include "gui/kernel/kernel_form.h"

#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QLabel>
#include <QLineEdit>
#include <QProcess>

#include <algorithm>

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

void readLocalSizes(const QLineEdit& edit, KernelSetup& setup) {
    try {
        setLocalSizes(setup, entriesOf(edit));
    } catch (const InputError&) {
        // A size in terms of macros keeps its capitals and its spaces.
        setLocalSizes(setup, {edit.text().toStdString()});
    }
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

QString showFolders(const KernelSetup& setup) {
    QStringList folders;
    for (const std::string& folder : setup.includeFolders)
        folders << QString::fromStdString(folder);
    return folders.join("; ");
}

void readFolders(const QLineEdit& edit, KernelSetup& setup) {
    setup.includeFolders.clear();
    for (const QString& folder : edit.text().remove('"').split(';')) {
        if (!folder.trimmed().isEmpty())
            setup.includeFolders.push_back(folder.trimmed().toStdString());
    }
}

QString showTolerance(const KernelSetup& setup) {
    return setup.tolerance == KernelSetup::usualTolerance
               ? QString()
               : QString::number(setup.tolerance, 'g', QLocale::FloatingPointShortest);
}

void readTolerance(const QLineEdit& edit, KernelSetup& setup) {
    const QString typed = edit.text().trimmed().replace(',', '.');
    bool isNumber = true;
    const double tolerance = typed.isEmpty() ? KernelSetup::usualTolerance : typed.toDouble(&isNumber);
    if (!isNumber || !qIsFinite(tolerance))
        throw InputError("\"" + edit.text().toStdString() + "\" is not a number such as 0.001 or 1e-6.");
    setup.tolerance = tolerance;
}

} // namespace

const std::vector<KernelForm::Field>& KernelForm::fields() {
    using Setup = KernelSetup;
    static const std::vector<Field> all{
        {Group::Launch, "Global size", "such as 1048576 or 1920x1080",
         "Work-items in each dimension. It is launched as it is, never padded.", showText<&Setup::global>,
         readText<&Setup::global>},
        {Group::Launch, "Local sizes", "auto; or sweep, driver, 16x16",
         "Sizes to check and to measure. \"sweep\" measures the valid ones, \"driver\" leaves the choice to "
         "the driver, and \"auto\" tries a few. BXxBY follows the macros BX and BY.",
         showLocalSizes, readLocalSizes},
        {Group::Build, "Macros", "such as TILE=8,16,32 FAST",
         "-D values, parted by spaces. A list is swept together with the local size. Quote a macro that "
         "holds a space.",
         showMacros, readMacros},
        {Group::Build, "Options", "such as -cl-fast-relaxed-math", "Passed to clBuildProgram.",
         showText<&Setup::options>, readText<&Setup::options>},
        {Group::Build, "Include folders", "parted by semicolons",
         "Where #include looks after the source's own folder.", showFolders, readFolders},
        {Group::Measuring, "Queue modes", "in-order; or out-of-order, multi:4",
         "Each is measured by itself: in-order, out-of-order, multi:N or command-buffer.",
         showList<&Setup::queues>, readQueues},
        {Group::Measuring, "FLOP a launch", "such as 2*n", "Gives a rate in GFLOP/s beside the time.",
         showText<&Setup::flops>, readText<&Setup::flops>},
        {Group::Measuring, "Integer operations", "such as 3*n", "Of one launch. Gives a rate in GOP/s.",
         showText<&Setup::operations>, readText<&Setup::operations>},
        {Group::Measuring, "Bytes a launch", "such as 12*n", "Read and written. Gives a rate in GB/s.",
         showText<&Setup::bytes>, readText<&Setup::bytes>},
        {Group::Measuring, "Tolerance", "0.0001",
         "How far floating-point outputs may differ between local sizes and devices, relative to their size.",
         showTolerance, readTolerance},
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
    return rows;
}

void KernelForm::show(const KernelSetup& setup) {
    for (const auto& [field, edit] : edits_) {
        edit->setText(field->show(setup));
        edit->setCursorPosition(0);
    }
}

QString KernelForm::readInto(KernelSetup& setup) const {
    QString problem;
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

int formLabelWidth() {
    return QFontMetrics(fontOf(TextRole::Body)).horizontalAdvance("Integer operations") + 4;
}

QLayout* formRow(const QString& name, QWidget* field) {
    QLabel* label = plainLabel(name, TextRole::Muted);
    label->setMinimumWidth(formLabelWidth());
    return rowOf({label, {field, 1}});
}

} // namespace clgauge::gui
