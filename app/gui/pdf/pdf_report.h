#pragma once

#include "report/document/document.h"
#include "report/export.h"

#include <QString>

#include <functional>
#include <memory>

class QObject;

namespace clgauge::gui {

/// Gets an empty problem once the file is written. Otherwise an existing file is intact.
using PdfDone = std::function<void(const QString& problem)>;

/// Writes the shareable() report, always in light colours. The theme belongs to the window's thread, so call
/// these on it. They return at once, and draw a page in each turn of the event loop. If `owner` is destroyed
/// before the last, nothing is written and `done` is not called.
void savePdf(std::shared_ptr<const Run> run, const QString& path, QObject* owner, PdfDone done,
             Disclosure disclosure = {});
void savePdf(const Comparison& comparison, Shown shown, const QString& path, QObject* owner, PdfDone done,
             Disclosure disclosure = {});

/// Likewise for any document. `describe` owns whatever that points into.
void savePages(std::function<doc::Document()> describe, const QString& path, QObject* owner, PdfDone done);

} // namespace clgauge::gui
