#include "gui/kernel/source_bar.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/saved_event.h"
#include "kernel/files/examples.h"
#include "kernel/files/setup_files.h"
#include "kernel/setup/setup_paths.h"

#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace clgauge::gui {

SourceBar::SourceBar(KernelDraft& draft)
    : draft_(draft), name_(paragraph({}, TextRole::Strong)), conflict_(paragraph()),
      examples_(makeExamples()) {
    auto* opening = new QMenu(this);
    opening->setToolTipsVisible(true);
    opening->addAction("Source or set-up…", this, [this] {
        askWhatToOpen(this, "Open a kernel", "Kernels and set-ups (*.cl *.ocl *.json);;All files (*)",
                      [this](const QString& path) { open(path); });
    });
    opening->addAction("Empty source", this, [this] { replaceDraft({}); });
    opening->addSeparator();
    for (const KernelExample& example : kernelExamples()) {
        opening
            ->addAction("Example: " + toQt(example.title), this,
                        [this, &example] { replaceDraft(example.setup); })
            ->setToolTip(plainTip(toQt(example.explanation)));
    }
    auto* saving = new QMenu(this);
    saving->addAction("Source only", this, [this] { saveSource(); });
    saving->addAction("Source as…", this, [this] { saveSourceAs({}); });
    saving->addAction("Set-up for the command line…", this, [this] { saveSetup({}); });

    QPushButton* openButton = styledButton("Open", "");
    QPushButton* saveButton = styledButton("Save", "");
    QPushButton* reload = styledButton("Reload", "link");
    attachMenu(openButton, opening);
    attachMenu(saveButton, saving);
    conflictCard_ =
        cardOf(rowOf({glyphBadge(Glyph::Alert, [] { return colours().warning; }), {conflict_, 1}, reload}, 8,
                     {12, 8, 10, 8}));
    setLayout(columnOf({rowOf({{name_, 1}, openButton, saveButton}), conflictCard_, examples_}));

    connect(reload, &QPushButton::clicked, &draft_, &KernelDraft::reload);
    connect(&draft_, &KernelDraft::changed, this, &SourceBar::display);
    connect(&draft_, &KernelDraft::replaced, this, &SourceBar::display);
    display();
}

QWidget* SourceBar::makeExamples() {
    QBoxLayout* rows =
        columnOf({plainLabel("Start from an example", TextRole::Section)}, 4, {14, 12, 14, 12});
    for (const KernelExample& example : kernelExamples()) {
        QPushButton* button = styledButton(toQt(example.title), "link");
        connect(button, &QPushButton::clicked, this, [this, &example] { replaceDraft(example.setup); });
        QLabel* explanation = paragraph(toQt(example.explanation), TextRole::Muted);
        explanation->setContentsMargins(6, 0, 0, 0);
        rows->addLayout(columnOf({rowOf({button, {}}), explanation}, 0, {0, 4, 0, 0}));
    }
    return cardOf(rows);
}

void SourceBar::open(const QString& path) {
    attempt(this, "Cannot open the kernel", [&] { replaceDraft(readKernelSetup(path.toStdString())); });
}

void SourceBar::display() {
    const KernelSetup& setup = draft_.setup();
    name_->setText(setup.file.empty() ? "Unsaved source"
                                      : toQt(sourceNameOf(setup)) + (draft_.edited() ? " (edited)" : ""));
    name_->setToolTip(plainTip(toQt(setup.file)));
    conflict_->setText(draft_.conflict());
    conflictCard_->setVisible(!draft_.conflict().isEmpty());
    examples_->setVisible(setup.source.empty());
}

void SourceBar::replaceDraft(const KernelSetup& setup, const Then& then) {
    const Then replace = [this, setup, then] {
        draft_.replace(setup);
        if (then)
            then();
    };
    const bool source = draft_.sourceUnsaved();
    if (!source && !draft_.settingsUnsaved()) {
        replace();
        return;
    }
    QMessageBox* box =
        messageBox(this, "Save this kernel first?",
                   !source                    ? "Its set-up has not been saved."
                   : draft_.settingsUnsaved() ? "Its source and its set-up have not been saved."
                                              : "Its source has not been saved.");
    QPushButton* save = box->addButton("Save", QMessageBox::AcceptRole);
    connect(
        save, &QPushButton::clicked, this, [this, replace] { saveWhatIsUnsaved(replace); },
        Qt::QueuedConnection);
    connect(box->addButton("Discard", QMessageBox::DestructiveRole), &QPushButton::clicked, this, replace,
            Qt::QueuedConnection);
    box->addButton("Keep editing", QMessageBox::RejectRole);
    box->setDefaultButton(save);
    box->open();
}

void SourceBar::saveWhatIsUnsaved(const Then& then) {
    // A set-up's file also takes source that has none of its own.
    if (!draft_.settingsUnsaved())
        saveSource(then);
    else if (draft_.sourceUnsaved() && draft_.onDisk())
        saveSource([this, then] { saveSetup(then); });
    else
        saveSetup(then);
}

void SourceBar::saveSource(const Then& then) {
    if (draft_.onDisk())
        writeSource(QString::fromStdString(draft_.setup().file), then);
    else
        saveSourceAs(then);
}

void SourceBar::saveSourceAs(const Then& then) {
    askWhereToSave(this, baseName(), "OpenCL source", ".cl",
                   [this, then](const QString& path) { writeSource(path, then); });
}

void SourceBar::writeSource(const QString& path, const Then& then) {
    attempt(this, "Cannot save the source", [&] {
        draft_.saveSource(path);
        if (then)
            then();
    });
}

void SourceBar::saveSetup(const Then& then) {
    askWhereToSave(this, baseName(), "Kernel set-up", toQt(kernelSetupEnding),
                   [this, then](const QString& path) {
                       attempt(this, "Cannot save the set-up", [&] {
                           draft_.saveSetup(path);
                           announceSaved(this, path);
                           if (then)
                               then();
                       });
                   });
}

QString SourceBar::baseName() const {
    return QFileInfo(QString::fromStdString(sourceNameOf(draft_.setup())).section(':', -1))
        .completeBaseName();
}

} // namespace clgauge::gui
