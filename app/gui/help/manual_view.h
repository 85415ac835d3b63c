#pragma once

#include "gui/help/manual_pages.h"

#include <QTextBrowser>

namespace clgauge::gui {

/// One page of the manual, in the window's colours. It follows no link by itself.
class ManualView final : public QTextBrowser {
public:
    ManualView();

    void display(const ManualPage& page);
    void goToHeading(const QString& anchor);
    /// Marks each of the words, and goes to the first.
    void markWords(const QString& words);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void typeset();
    void fitPictures();

    ManualPage page_;
};

} // namespace clgauge::gui
