#pragma once

#include "store/kept_claims.h"

#include <QObject>
#include <QThreadPool>

#include <map>
#include <memory>

namespace clgauge::gui {

/// What the probes have found on each device, also before the window was opened.
class ClaimLibrary final : public QObject {
    Q_OBJECT
public:
    /// Without a folder, claims last only as long as this object.
    explicit ClaimLibrary(const QString& historyFolder);

    /// Null where there are none, and until they have been read.
    const TriedClaims* find(const Run& run, const Device& device);
    /// Takes those that the device's probes have just left in the run.
    void keep(const Run& run, const std::string& device);
    /// The listing with the kept claims of its devices, for an export. Only this waits for the disk.
    std::shared_ptr<const Run> recalledIn(Run listing) const;
    /// For what `clgauge doctor` may have kept meanwhile.
    void lookAgain();

    /// Why the last claims could not be written.
    const QString& problem() const { return problem_; }

signals:
    void changed();

private:
    void read(const std::string& key);

    std::filesystem::path folder_;
    std::map<std::string, std::optional<TriedClaims>> known_; ///< By claimsKey().
    QString problem_;
    QThreadPool thread_; ///< Last, so that its work has ended before the rest goes.
};

} // namespace clgauge::gui
