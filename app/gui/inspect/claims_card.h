#pragma once

#include "model/device.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace clgauge::gui {

/// The tally of what the probes found, their surprises, and on request the rest.
class ClaimsCard final : public QFrame {
    Q_OBJECT
public:
    ClaimsCard();

    /// `status` says when they were tried, or why they were not.
    void display(const std::vector<Claim>& claims, const QString& status, bool canTry);

signals:
    void tryWanted();

private:
    void refill();

    std::vector<Claim> claims_;
    bool all_ = false;
    QLabel* tally_;
    QLabel* status_;
    QPushButton* more_;
    QPushButton* start_;
    QWidget* table_ = nullptr;
};

} // namespace clgauge::gui
