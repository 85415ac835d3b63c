#include "gui/plots/picture.h"

#include "gui/style/glyphs.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "system/files/atomic_file.h"
#include "text/input_error.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPdfWriter>
#include <QPushButton>

namespace clgauge::gui {
namespace {

void writePdf(const Picture& picture, QIODevice& file) {
    // At the resolution of an image, fonts come out the size that the plot was laid out for.
    const int resolution = QImage(1, 1, QImage::Format_RGB32).logicalDpiY();
    QPdfWriter writer(&file);
    writer.setTitle(picture.title);
    writer.setCreator("clgauge");
    writer.setResolution(resolution);
    writer.setPageSize(
        QPageSize(QSizeF(picture.size) / resolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    picture.paint(writer);
}

} // namespace

QImage toImage(const Picture& picture) {
    QImage image(picture.size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    picture.paint(image);
    return image;
}

void savePicture(const Picture& picture, const QString& path) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        writePdf(picture, file);
    else if (path.endsWith(".png", Qt::CaseInsensitive))
        toImage(picture).save(&file, "PNG");
    else
        throw InputError("Cannot save a plot as \"" + path.toStdString() +
                         "\". Use the ending .png or .pdf.");
    writeAtomically(toPath(path), file.data().toStdString());
}

void addPlotActions(QWidget* plot, const std::function<Picture()>& picture, std::function<void()> resetZoom) {
    const auto add = [plot](const QString& text, const QKeySequence& keys, std::function<void()> act) {
        QAction* action = plot->addAction(text, keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        QObject::connect(action, &QAction::triggered, plot, std::move(act));
    };
    const auto save = [plot, picture](const QString& kind, const QString& ending) {
        askWhereToSave(plot, fileNameFor(picture().title.toLower()), kind, ending,
                       [plot, picture](const QString& path) {
                           attempt(plot->window(), "Cannot save", [&] { savePicture(picture(), path); });
                       });
    };
    add("Copy picture", QKeySequence::Copy,
        [picture] { QGuiApplication::clipboard()->setImage(toImage(picture())); });
    add("Save as PNG…", {}, [save] { save("PNG image", ".png"); });
    add("Save as PDF…", {}, [save] { save("PDF document", ".pdf"); });
    add("Reset zoom", Qt::Key_0, std::move(resetZoom));
    plot->setContextMenuPolicy(Qt::ActionsContextMenu);
}

QWidget* plotMenuButton(QWidget* plot) {
    QPushButton* button = glyphButton(Glyph::More, "Copy or save this plot");
    auto* menu = new QMenu(button);
    menu->addActions(plot->actions());
    attachMenu(button, menu);
    return button;
}

} // namespace clgauge::gui
