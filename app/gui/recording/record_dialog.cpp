#include "gui/recording/record_dialog.h"

#include "command_lines/program_command.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/form_area.h"
#include "gui/widgets/form_fields.h"
#include "kernel/files/setup_files.h"
#include "supervisor/recording/recorded_program.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>

#include <utility>

namespace clgauge::gui {
namespace {

/// The field under its name, with what belongs beside and under it.
QLayout* recordFieldOf(QLineEdit* edit, QWidget* beside, const QString& hint) {
    QLabel* name = plainLabel(edit->accessibleName());
    const int indent = name->fontMetrics().horizontalAdvance("Local sizes") + 6;
    name->setFixedWidth(indent);
    QBoxLayout* row = rowOf({name, {edit, 1}});
    if (beside != nullptr)
        row->addWidget(beside);
    if (hint.isEmpty())
        return row;
    return columnOf({row, rowOf({paragraph(hint, TextRole::Small)}, 0, {indent + 10, 0, 0, 0})}, 3);
}

/// As somebody who is used to a shell would type it.
QString typedPath(const QLineEdit& edit) {
    const QString path = QDir::fromNativeSeparators(edit.text().trimmed());
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

QString unusedSetupName(const QString& kernel) {
    const QDir folder(usualFolder());
    const QString stem = fileNameFor(kernel);
    QString name = stem + toQt(kernelSetupEnding);
    for (int count = 2; folder.exists(name); ++count)
        name = QString("%1-%2%3").arg(stem, QString::number(count), toQt(kernelSetupEnding));
    return QDir::toNativeSeparators(folder.filePath(name));
}

} // namespace

RecordDialog::RecordDialog(QWidget* parent, const TypedCommand& command, const QString& program,
                           std::optional<WantedLaunch> launch)
    : QDialog(parent), launch_(std::move(launch)),
      line_(editOf("Command", program.isEmpty() ? "such as python3 train.py --epochs 1"
                                                : program + " and its arguments")),
      folder_(editOf("Folder", "where it starts")),
      whole_(textBoxOf("Equivalent command", "The same in a terminal", 3)), problem_(paragraph()),
      copy_(styledButton("Copy", "")), start_(acceptButton(this, launch_ ? "Run and capture" : "Record")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(launch_ ? "Tune this kernel" : "Record a program");
    line_->setFont(fixedFont());
    line_->setText(command.line);
    folder_->setText(command.folder.isEmpty() ? QDir::toNativeSeparators(usualFolder()) : command.folder);
    whole_->setReadOnly(true);
    whole_->setFont(fixedFont());
    problem_->setProperty("problem", true);
    problem_->setAlignment(Qt::AlignTop);
    problem_->setMinimumHeight(whole_->height());
    whole_->setMaximumHeight(QWIDGETSIZE_MAX);

    QString purpose = "The program runs on this machine, and every OpenCL command that it gives is timed.";
    if (launch_)
        purpose = "The program runs once more, so that one launch of " + launch_->kernel.left(80) +
                  " can be saved with its source and data. The Kernel page then opens it.";
    if (!program.isEmpty() && command.line.isEmpty())
        purpose += " A recording's command is not taken from its file, so please type it.";
    setLayout(columnOf({paragraph(purpose),
                        makeCommandRow(),
                        makeFolderRow(),
                        launch_ ? makeCaptureRows() : makeSizesRow(),
                        {rowOf({{whole_, 1}, {problem_, 1}}), 1},
                        rowOf({copy_, {}, cancelButton(this), start_})},
                       10, {18, 16, 18, 16}));
    orderTabsByLayout(this);
    resize(QSize(720, launch_ ? 440 : 380).boundedTo(screen()->availableSize() * 0.9));
    line_->setFocus();

    connect(copy_, &QPushButton::clicked, this, [this] { copyText(whole_->toPlainText()); });
    for (const QLineEdit* edit : findChildren<QLineEdit*>())
        connect(edit, &QLineEdit::textChanged, this, &RecordDialog::validate);
    validate();
}

QLayout* RecordDialog::makeCommandRow() {
    QPushButton* recent = styledButton("Recent", "");
    auto* menu = new QMenu(recent);
    QStringList listed;
    for (const TypedCommand& command : recentCommands()) {
        constexpr int mostListed = 12;
        if (listed.contains(command.line) || listed.size() == mostListed)
            continue;
        listed << command.line;
        menu->addAction(fontMetrics().elidedText(command.line, Qt::ElideMiddle, 600).replace('&', "&&"), this,
                        [this, command] {
                            line_->setText(command.line);
                            folder_->setText(command.folder);
                        });
    }
    menu->addSeparator();
    menu->addAction("Forget them all", recent, [recent] {
        forgetCommands();
        recent->setEnabled(false);
    });
    recent->setEnabled(!listed.isEmpty());
    attachMenu(recent, menu);
    return recordFieldOf(line_, recent,
                         "Quotes hold words together. No shell reads it, so ~, * and $ stay as they are.");
}

QLayout* RecordDialog::makeFolderRow() {
    QPushButton* choose = styledButton("Choose…", "");
    connect(choose, &QPushButton::clicked, this, [this] {
        auto* dialog = new QFileDialog(this, "Start the program in", typedPath(*folder_));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::Directory);
        dialog->setOption(QFileDialog::ShowDirsOnly);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this](const QString& path) { folder_->setText(QDir::toNativeSeparators(path)); });
        dialog->open();
    });
    return recordFieldOf(folder_, choose, {});
}

QLayout* RecordDialog::makeCaptureRows() {
    number_ = editOf("Launch", "1");
    number_->setText(QString::number(launch_->launch));
    setup_ = editOf("Save as", "a set-up's file");
    setup_->setText(unusedSetupName(launch_->kernel));
    QPushButton* choose = styledButton("Change…", "");
    connect(choose, &QPushButton::clicked, this, [this] {
        askWhereToSave(this, fileNameFor(launch_->kernel), "Kernel set-up", toQt(kernelSetupEnding),
                       [this](const QString& path) { setup_->setText(QDir::toNativeSeparators(path)); });
    });
    number_->setMaximumWidth(120);
    auto* count = plainLabel(QString("of the %1 that were recorded").arg(launch_->launches), TextRole::Muted);
    count->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    return columnOf(
        {recordFieldOf(number_, count, {}),
         recordFieldOf(setup_, choose, "The launch's buffers go into a folder beside it, and may be large.")},
        10);
}

QLayout* RecordDialog::makeSizesRow() {
    sizes_ = editOf("Local sizes", "optional, such as blur=32x4, sum=driver");
    return recordFieldOf(sizes_, nullptr, "In place of the program's own, to see whether it gains.");
}

TypedCommand RecordDialog::typed() const {
    return {line_->text().trimmed(), folder_->text().trimmed()};
}

RecordingRequest RecordDialog::request() const {
    RecordingRequest made{.command = programWords(line_->text().toStdString())};
    const QFileInfo folder(typedPath(*folder_));
    if (!folder.isDir())
        throw InputError("There is no folder \"" + folder_->text().toStdString() +
                         "\" to start the program in.");
    made.folder = folder.filesystemAbsoluteFilePath();

    if (!launch_) {
        for (const QString& entry : sizes_->text().split(QRegularExpression("[,;\\s]"), Qt::SkipEmptyParts)) {
            const auto [kernel, size] = parseKernelLocalSize(entry.toStdString());
            made.localSizes[kernel] = size;
        }
        return made;
    }
    const std::uint64_t number = number_->text().trimmed().toULongLong();
    if (number == 0)
        throw InputError("The launch must be a whole number from 1.");
    const QString setup = typedPath(*setup_);
    if (!setup.endsWith(".json", Qt::CaseInsensitive))
        throw InputError("The set-up's file needs a name that ends in .json.");
    made.capture = {launch_->kernel.toStdString(), number,
                    toPath(QDir(folder.absoluteFilePath()).filePath(setup))};
    return made;
}

void RecordDialog::validate() {
    std::string line;
    const QString problem = problemOf([&] {
        const RecordingRequest made = request();
        std::vector<std::string> options;
        if (made.capture)
            options = {"--capture", made.capture->kernel + ':' + std::to_string(made.capture->launch),
                       "--save-setup", toUtf8(made.capture->setup)};
        if (!made.command.empty())
            line = recordCommand(made.command, made.localSizes, options);
    });
    whole_->setPlainText(toQt(line));
    whole_->setVisible(problem.isEmpty());
    showText(problem_, problem);
    copy_->setEnabled(!line.empty());
    start_->setEnabled(!line.empty());
}

} // namespace clgauge::gui
