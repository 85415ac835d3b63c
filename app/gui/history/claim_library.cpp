#include "gui/history/claim_library.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/file_dialogs.h"
#include "text/lists.h"

namespace clgauge::gui {

ClaimLibrary::ClaimLibrary(const QString& historyFolder) : folder_(toPath(historyFolder)) {
    thread_.setMaxThreadCount(1);
}

const TriedClaims* ClaimLibrary::find(const Run& run, const Device& device) {
    const auto [entry, isNew] = known_.try_emplace(claimsKey(run, device));
    if (isNew)
        read(entry->first);
    return entry->second ? &*entry->second : nullptr;
}

std::shared_ptr<const Run> ClaimLibrary::recalledIn(Run listing) const {
    recallClaims(listing, mapped(listing.devices, &Device::id), folder_);
    return std::make_shared<const Run>(std::move(listing));
}

void ClaimLibrary::lookAgain() {
    for (const auto& entry : known_)
        read(entry.first);
}

void ClaimLibrary::read(const std::string& key) {
    thread_.start([this, key] {
        QMetaObject::invokeMethod(this, [this, key, kept = keptClaims(folder_, key)] {
            std::optional<TriedClaims>& held = known_[key];
            if (!kept || (held && held->tried >= kept->tried))
                return;
            held = kept;
            emit changed();
        });
    });
}

void ClaimLibrary::keep(const Run& run, const std::string& device) {
    const Device* probed = findDevice(run, device);
    const std::optional<TriedClaims> tried = probed != nullptr ? claimsJustTried(run, *probed) : std::nullopt;
    if (!tried)
        return;
    const std::string key = claimsKey(run, *probed);
    known_[key] = tried;
    if (folder_.empty())
        return;
    thread_.start([this, key, claims = *tried] {
        QMetaObject::invokeMethod(this, [this, why = problemOf([&] { keepClaims(folder_, key, claims); })] {
            problem_ = why;
            emit changed();
        });
    });
}

} // namespace clgauge::gui
