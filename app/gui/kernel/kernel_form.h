#pragma once

#include "model/kernel_setup.h"

#include <QObject>

#include <string>
#include <vector>

class QCheckBox;
class QLayout;
class QLineEdit;
class QWidget;

namespace clgauge::gui {

/// The typed fields of a set-up, in groups for the page to place.
class KernelForm final : public QObject {
    Q_OBJECT
public:
    enum class Group { Launch, Build, Search, Checking, Measuring };

    using QObject::QObject;

    /// Makes the group's fields. Once for each.
    QLayout* layoutOf(Group group);

    void show(const KernelSetup& setup);

    /// Puts in every field that can be read. Returns what is wrong with the first that cannot.
    QString readInto(KernelSetup& setup) const;

    /// What readInto() left out of the list of local sizes, since it is no size.
    std::vector<std::string> unreadSizes(const KernelSetup& setup) const;

signals:
    void edited();

private:
    struct Field;
    static const std::vector<Field>& fields();

    std::vector<std::pair<const Field*, QLineEdit*>> edits_;
    QCheckBox* pad_ = nullptr;
};

/// A field behind its name, in line with the form's own.
QLayout* formRow(const QString& name, QWidget* field);
int formLabelWidth();

} // namespace clgauge::gui
