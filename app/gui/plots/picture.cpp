#include "gui/plots/picture.h"

#include "gui/style/glyphs.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/saved_event.h"
#include "system/files/atomic_file.h"
#include "text/input_error.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPdfWriter>
#include <QPushButton>
#include <utility>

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
    else if (path.endsWith(".svg", Qt::CaseInsensitive) && picture.svg)
        file.write(QByteArray::fromStdString(picture.svg()));
    else
        throw InputError("Cannot save a plot as \"" + path.toStdString() +
                         "\". Use the ending .png, .svg or .pdf.");
    writeAtomically(toPath(path), file.data().toStdString());
}

QAction* addPlotAction(QWidget* plot, const QString& text, const QKeySequence& keys,
                       std::function<void()> act) {
    QAction* action = plot->addAction(text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    QObject::connect(action, &QAction::triggered, plot, std::move(act));
    plot->setContextMenuPolicy(Qt::ActionsContextMenu);
    return action;
}

void addPlotActions(QWidget* plot, const std::function<Picture()>& picture,
                    std::function<std::string()> data) {
    const auto save = [plot, picture](const QString& kind, const QString& ending) {
        askWhereToSave(plot, fileNameFor(picture().title.toLower()), kind, ending,
                       [plot, picture](const QString& path) {
                           attempt(plot->window(), "Cannot save", [&] {
                               savePicture(picture(), path);
                               announceSaved(plot, path);
                           });
                       });
    };
    addPlotAction(plot, "Copy picture", QKeySequence::Copy,
                  [picture] { QGuiApplication::clipboard()->setImage(toImage(picture())); });
    addPlotAction(plot, "Copy data", Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                  [data = std::move(data)] { copyText(QString::fromStdString(data())); });
    addPlotAction(plot, "Save as PNG…", {}, [save] { save("PNG image", ".png"); });
    addPlotAction(plot, "Save as SVG…", {}, [save] { save("SVG drawing", ".svg"); });
    addPlotAction(plot, "Save as PDF…", {}, [save] { save("PDF document", ".pdf"); });
}

QPushButton* zoomResetButton(QAction* reset, QWidget* parent) {
    QPushButton* button = styledButton("Zoomed · Reset", "link");
    button->setParent(parent);
    button->setAccessibleName("Reset zoom");
    button->setToolTip("Only a part is in view. Show all of it again (0, or a double click).");
    button->setVisible(reset->isEnabled());
    QObject::connect(button, &QPushButton::clicked, reset, [button, reset] {
        // It is about to go, and would pass the focus on to whatever is next.
        if (button->hasFocus())
            qobject_cast<QWidget*>(reset->parent())->setFocus();
        reset->trigger();
    });
    QObject::connect(reset, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

QWidget* plotMenuButton(QWidget* plot) {
    QPushButton* button = glyphButton(Glyph::More, "Copy or save this plot");
    auto* menu = new QMenu(button);
    // A page may add actions later. This comes before the menu is measured and opened.
    QObject::connect(button, &QPushButton::clicked, menu,
                     [menu, plot] { menu->addActions(plot->actions()); });
    attachMenu(button, menu);
    return button;
}

} // namespace clgauge::gui
