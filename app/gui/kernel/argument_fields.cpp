#include "gui/kernel/argument_fields.h"

#include "gui/kernel/kernel_form.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QStyle>

#include <utility>

namespace clgauge::gui {
namespace {

constexpr const char* argumentNotation =
    "A scalar or vector: 2.5 or 1,2,3,4\n"
    "A buffer: zeros, random, ramp or @file (raw, .npy or text), with a "
    "type and length if you like: float[2*n]:ramp\n"
    "An image: the same, with a format and a size: rgba_unorm_int8[640x480]:random\n"
    "A sampler: linear,clamp,normalized\n"
    "A struct: set each field in its own row\n"
    "Also null, same:NAME for another argument's memory, and bytes:@file\n"
    "Local memory: its type and length\n"
    "Empty for the default.";

void mark(QLineEdit& field, bool problem) {
    if (field.property("problem").toBool() == problem)
        return;
    field.setProperty("problem", problem);
    // The style sheet does not follow a property by itself.
    field.style()->polish(&field);
}

} // namespace

ArgumentFields::ArgumentFields() : none_(paragraph({}, TextRole::Muted)) {
    setLayout(columnOf({none_}, 6));
}

void ArgumentFields::addRow() {
    Row row{nullptr, paragraph({}, TextRole::Strong), paragraph({}, TextRole::Small), new QLineEdit,
            paragraph()};
    for (QLabel* label : {row.name, row.declared})
        label->setFixedWidth(formLabelWidth());
    row.value->setToolTip(plainTip(argumentNotation));
    row.problem->setProperty("problem", true);
    row.whole =
        widgetOf(columnOf({rowOf({columnOf({row.name, row.declared}, 0), {row.value, 1}}), row.problem}, 2));
    connect(row.value, &QLineEdit::textEdited, this,
            [this, at = rows_.size()](const QString& text) { emit edited(at, text); });
    layout()->addWidget(row.whole);
    rows_.push_back(row);
}

void ArgumentFields::setRows(const std::vector<ArgumentRow>& rows, const QString& otherwise) {
    showText(none_, rows.empty() ? otherwise : QString());
    while (rows_.size() < rows.size())
        addRow();
    for (std::size_t at = 0; at < rows_.size(); ++at) {
        Row& fields = rows_[at];
        fields.whole->setVisible(at < rows.size());
        const std::string before = std::exchange(fields.argument, at < rows.size() ? rows[at].name : "");
        if (at >= rows.size())
            continue;
        const ArgumentRow& row = rows[at];
        fields.value->setAccessibleName("Argument " + toQt(row.name));
        fields.name->setText(toQt(row.name));
        showText(fields.declared, toQt(row.declared));
        const bool missing = row.origin == ValueOrigin::Missing;
        fields.value->setPlaceholderText(row.given                            ? QString()
                                         : missing                            ? "needs a value"
                                         : row.origin == ValueOrigin::Guessed ? toQt(row.value) + " (guessed)"
                                                                              : toQt(row.value));
        mark(*fields.value, missing || (!row.problem.empty() && row.origin != ValueOrigin::Waiting));
        if (before != row.name || !row.given || !fields.value->isModified())
            fields.value->setText(row.given ? QString::fromStdString(row.value) : QString());
        showText(fields.problem, missing ? QString() : toQt(row.problem));
    }
}

} // namespace clgauge::gui
