#pragma once

#include "gui/kernel/kernel_builder.h"
#include "gui/widgets/notices.h"
#include "kernel/building/simulation.h"

#include <QFrame>

#include <map>

class QLabel;
class QListWidget;
class QPushButton;

namespace clgauge::gui {

/// What compilers or Oclgrind have said of the source.
struct SourceMessages {
    QString summary;
    Severity severity = Severity::Note;
    std::vector<Diagnostic> diagnostics;
    Notices logs; ///< In their own words.

    /// The gravest word on each line of that file.
    std::map<int, Severity> linesOf(const std::string& file) const;
};

SourceMessages messagesOf(const KernelBuilder& builder, const Workspace& workspace);
SourceMessages messagesOf(const Simulation& simulation);

/// A summary, and under it each message as a link to its line.
class MessageList final : public QFrame {
    Q_OBJECT
public:
    MessageList();

    void setMessages(const SourceMessages& messages);

signals:
    void picked(const clgauge::Diagnostic& diagnostic);

private:
    SourceMessages messages_;
    QWidget* badge_;
    QLabel* summary_;
    QPushButton* logs_;
    QListWidget* list_;
};

} // namespace clgauge::gui
