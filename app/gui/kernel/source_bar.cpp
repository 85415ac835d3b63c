#include "gui/kernel/source_bar.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "kernel/files/examples.h"
#include "kernel/files/setup_files.h"
#include "kernel/setup/setup_paths.h"

#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace clgauge::gui {

SourceBar::SourceBar(KernelDraft& draft)
    : draft_(draft), name_(paragraph({}, TextRole::Strong)), conflict_(paragraph()) {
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
    saving->addAction("Source only", this, [this] { saveSource(false); });
    saving->addAction("Source as…", this, [this] { saveSource(true); });
    saving->addAction("Set-up for the command line…", this, &SourceBar::saveSetup);

    QPushButton* openButton = styledButton("Open", "");
    QPushButton* saveButton = styledButton("Save", "");
    QPushButton* reload = styledButton("Reload", "link");
    attachMenu(openButton, opening);
    attachMenu(saveButton, saving);
    conflictCard_ =
        cardOf(rowOf({glyphBadge(Glyph::Alert, [] { return colours().warning; }), {conflict_, 1}, reload}, 8,
                     {12, 8, 10, 8}));
    setLayout(columnOf({rowOf({{name_, 1}, openButton, saveButton}), conflictCard_}));

    connect(reload, &QPushButton::clicked, &draft_, &KernelDraft::reload);
    connect(&draft_, &KernelDraft::changed, this, &SourceBar::display);
    connect(&draft_, &KernelDraft::replaced, this, &SourceBar::display);
    display();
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
}

void SourceBar::replaceDraft(const KernelSetup& setup) {
    if (!draft_.edited() || draft_.setup().source.empty())
        draft_.replace(setup);
    else
        confirm(this, "Discard the edits?", "The source in the editor has not been saved.", "Discard",
                "Keep editing", [this, setup] { draft_.replace(setup); });
}

void SourceBar::saveSource(bool underNewName) {
    const auto save = [this](const QString& path) {
        attempt(this, "Cannot save the source", [&] { draft_.saveSource(path); });
    };
    if (underNewName || !draft_.onDisk())
        askWhereToSave(this, baseName(), "OpenCL source", ".cl", save);
    else
        save(QString::fromStdString(draft_.setup().file));
}

void SourceBar::saveSetup() {
    askWhereToSave(this, baseName(), "Kernel set-up", toQt(kernelSetupEnding), [this](const QString& path) {
        attempt(this, "Cannot save the set-up", [&] { saveKernelSetup(draft_.setup(), toPath(path)); });
    });
}

QString SourceBar::baseName() const {
    return QFileInfo(QString::fromStdString(sourceNameOf(draft_.setup())).section(':', -1))
        .completeBaseName();
}

} // namespace clgauge::gui
