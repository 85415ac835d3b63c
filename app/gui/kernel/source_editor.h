#pragma once

#include "model/finding.h"

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>

#include <map>

namespace clgauge::gui {

/// Edits OpenCL C, with line numbers and highlighting. Lines and columns count from 1, as a compiler's do.
class SourceEditor final : public QPlainTextEdit {
    Q_OBJECT
public:
    SourceEditor();

    /// What was put in or typed. Unlike toPlainText(), it leaves a no-break space as it is.
    QString source() const;
    /// Keeps the place in view, and can be undone.
    void replaceSource(const QString& text);

    /// Tints the lines that a compiler has complained of.
    void markLines(std::map<int, Severity> lines);
    /// The column counts bytes of UTF-8.
    void goTo(int line, int column);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* offered) const override;

private:
    void placeNumbers();
    void paintNumbers();
    void tintLines();

    QWidget* numbers_;
    QSyntaxHighlighter* highlighter_;
    std::map<int, Severity> marked_;
};

} // namespace clgauge::gui
