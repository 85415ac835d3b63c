#pragma once

#include "model/result.h"

#include <memory>
#include <vector>

namespace clgauge {

/// What has been sampled of the results that a case has yet to give, one for each local size. It is all that
/// is left of them if the case is cut short.
class PartialResults {
public:
    /// Takes the place of the earlier one of its local size. One without a figure only withdraws that.
    void update(Result result);

    /// Drops what this finished result outdates. The samples from before a whole case failed stay.
    void settle(const Result& finished);

    const std::vector<std::shared_ptr<const Result>>& all() const { return results_; }

private:
    void drop(const LocalSize& size);

    std::vector<std::shared_ptr<const Result>> results_;
};

} // namespace clgauge
