#pragma once

#include <QTextDocument>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace clgauge::gui {

/// Finds text in an editor, in any case, and goes round at the ends. Hidden until it is started.
class FindBar final : public QWidget {
public:
    explicit FindBar(QPlainTextEdit* editor);

    /// With the editor's selection, if that is within a line.
    void start();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void find(QTextDocument::FindFlags direction);
    void finish();

    QPlainTextEdit* editor_;
    QLineEdit* words_;
    QLabel* tally_;
};

} // namespace clgauge::gui
