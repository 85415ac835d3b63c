#pragma once

#include <QString>
#include <QUrl>

#include <vector>

// The manual is built into the program, so it is there however that was installed, and needs no network.
namespace clgauge::gui {

struct ManualPage {
    QUrl address; ///< Its links are relative to this.
    QString title;
    QString markdown;
};

/// In the order of the README's table.
std::vector<ManualPage> manualPages();

/// `link` is as a page in docs would write it: "window.md#shortcuts".
QUrl manualAddress(const QString& link);

/// What follows the # in a link to this heading.
QString anchorOf(const QString& heading);

} // namespace clgauge::gui
