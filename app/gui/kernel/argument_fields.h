#pragma once

#include "kernel/arguments/argument_rows.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace clgauge::gui {

/// A field for each of a kernel's arguments. A default is shown greyed, and typing replaces it.
class ArgumentFields final : public QWidget {
    Q_OBJECT
public:
    ArgumentFields();

    /// `otherwise` stands in where there are no rows. What was typed stays as it was typed.
    void setRows(const std::vector<ArgumentRow>& rows, const QString& otherwise);

signals:
    /// Empty text asks for the default again.
    void edited(std::size_t row, const QString& text);

private:
    struct Row {
        QWidget* whole;
        QLabel* name;
        QLabel* declared;
        QLineEdit* value;
        QLabel* problem;
        std::string argument;
    };
    void addRow();

    QLabel* none_;
    std::vector<Row> rows_;
};

} // namespace clgauge::gui
