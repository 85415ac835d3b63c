#include "gui/machines/remembered_machines.h"

#include "text/input_error.h"
#include "text/lists.h"

#include <QSettings>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* machinesKey = "machines";

} // namespace

std::vector<Machine> rememberedMachines() {
    std::vector<Machine> machines;
    QSettings settings;
    const int count = std::min(settings.beginReadArray(machinesKey), static_cast<int>(mostMachines));
    const auto text = [&](const char* key) { return settings.value(key).toString().toStdString(); };
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        try {
            addMachine(machines, {text("name"), text("launcher"), text("worker"),
                                  settings.value("sendWorker").toBool()});
        } catch (const InputError& error) {
            qWarning("Machine %d of the settings is left out. %s", index + 1, error.what());
        }
    }
    settings.endArray();
    return machines;
}

void rememberChange(const std::vector<Machine>& before, const std::vector<Machine>& after) {
    std::vector<Machine> machines = after;
    for (const Machine& stored : rememberedMachines()) {
        if (!contains(before, stored) && !contains(after, stored))
            machines.push_back(stored);
    }
    QSettings settings;
    settings.remove(machinesKey);
    settings.beginWriteArray(machinesKey);
    int index = 0;
    for (const Machine& machine : machines) {
        settings.setArrayIndex(index++);
        settings.setValue("name", QString::fromStdString(machine.name));
        settings.setValue("launcher", QString::fromStdString(machine.launcher));
        settings.setValue("worker", QString::fromStdString(machine.worker));
        settings.setValue("sendWorker", machine.sendWorker);
    }
    settings.endArray();
}

std::vector<Machine> withMachines(std::vector<Machine> machines, const std::vector<Machine>& added) {
    for (const Machine& machine : added) {
        Machine* known = firstWhere(machines, [&](const Machine& other) {
            return other.name == machine.name &&
                   (!machine.name.empty() || other.launcher == machine.launcher);
        });
        if (known != nullptr)
            *known = checkedMachine(machine);
        else
            addMachine(machines, machine);
    }
    return machines;
}

} // namespace clgauge::gui
