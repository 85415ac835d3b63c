#include "worker/program/turn_keeper.h"

#include "model/pci_address.h"
#include "rules/cpu_share.h"
#include "system/machine/system_root.h"

#include <thread>

namespace clgauge {
namespace {

// The same under every driver of that hardware. Simulators run on the processor too.
std::string hardwareBehind(const Device& device) {
    if (std::string address = pciAddressOf(device).text(); !address.empty())
        return address;
    if (isCpuDevice(device))
        return "processor";
    return uuidOf(device).empty() ? device.name : uuidOf(device);
}

} // namespace

TurnKeeper::TurnKeeper(const Device& device, const protocol::Send& send)
    : turn_(systemRoot(), hardwareBehind(device)) {
    if (!device.host.empty())
        awake_.emplace();
    if (turn_.tryToTake())
        return;
    send(protocol::Waiting{protocol::Wait::ForTurn});
    while (!turn_.tryToTake()) {
        send(protocol::Step{protocol::Phase::Run});
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    send(protocol::Waiting{protocol::Wait::Over});
}

} // namespace clgauge
