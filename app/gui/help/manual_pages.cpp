#include "gui/help/manual_pages.h"

#include <QDir>
#include <QFile>

#include <algorithm>

namespace clgauge::gui {
namespace {

QString manualText(const QString& path) {
    QFile file(":/manual/" + path);
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

std::vector<ManualPage> manualPages() {
    const QString contents = manualText("README.md");
    QStringList paths;
    for (const QString& name : QDir(":/manual/docs").entryList({"*.md"}))
        paths << "docs/" + name;
    std::ranges::sort(paths, {}, [&](const QString& path) {
        const qsizetype place = contents.lastIndexOf('(' + path + ')');
        return place < 0 ? contents.size() : place;
    });
    paths << "CHANGELOG.md";

    std::vector<ManualPage> pages;
    for (const QString& path : paths) {
        const QString markdown = manualText(path);
        pages.push_back({QUrl("qrc:/manual/" + path), markdown.section('\n', 0, 0).mid(2), markdown});
    }
    return pages;
}

QUrl manualAddress(const QString& link) {
    return QUrl("qrc:/manual/docs/").resolved(QUrl(link));
}

QString anchorOf(const QString& heading) {
    QString anchor = heading.toLower().replace(' ', '-');
    return anchor.removeIf(
        [](QChar letter) { return !letter.isLetterOrNumber() && letter != '-' && letter != '_'; });
}

} // namespace clgauge::gui
