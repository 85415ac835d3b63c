#pragma once

#include "report/export.h"

#include <QStringList>

#include <filesystem>
#include <functional>

class QWidget;

// These dialogs start in the folder used last, and return at once.
namespace clgauge::gui {

/// Only the window can write it, so it has no `render`.
inline constexpr ExportFormat pdfFormat{".pdf", "PDF report"};

/// The one format that can be opened again.
const ExportFormat& runFileFormat();

/// The one used last, or else the user's documents.
QString usualFolder();

std::filesystem::path toPath(const QString& path);
/// Its first letters and digits, by which no system's file names are troubled.
QString fileNameFor(const QString& title);

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter,
                   std::function<void(const QString&)> open);
void askForFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                       std::function<void(const QStringList&)> open);

/// The path that `save` gets has an ending: the one typed, or else this one.
void askWhereToSave(QWidget* parent, const QString& name, const QString& kind, const QString& ending,
                    std::function<void(const QString&)> save);

/// Likewise. With `offerSource` it has a box for a kernel's source, which is never ticked beforehand.
void askWhereToExport(QWidget* parent, const QString& name, const ExportFormat& format, bool offerSource,
                      std::function<void(const QString&, Disclosure)> save);

} // namespace clgauge::gui
