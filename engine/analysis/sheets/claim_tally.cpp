#include "analysis/sheets/claim_tally.h"

#include "text/figures.h"
#include "text/unknown_word.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

struct TallyWords {
    Agreement agreement;
    const char* one;
    const char* several;
};

constexpr std::array tallyWords{TallyWords{Agreement::Broken, "is broken", "are broken"},
                                TallyWords{Agreement::Exceeded, "is exceeded", "are exceeded"},
                                TallyWords{Agreement::Holds, "holds", "hold"},
                                TallyWords{Agreement::Absent, "is absent", "are absent"},
                                TallyWords{Agreement::Unknown, "could not be tried", "could not be tried"}};

} // namespace

bool isSurprise(const Claim& claim) {
    return claim.agreement == Agreement::Broken || claim.agreement == Agreement::Exceeded;
}

std::vector<Claim> surprisesFirst(std::vector<Claim> claims) {
    const auto rest = std::stable_partition(claims.begin(), claims.end(), isSurprise);
    std::stable_partition(claims.begin(), rest,
                          [](const Claim& claim) { return claim.agreement == Agreement::Broken; });
    return claims;
}

std::string claimTally(const std::vector<Claim>& claims) {
    std::vector<std::string> parts;
    for (const TallyWords& words : tallyWords) {
        const auto count = std::count_if(claims.begin(), claims.end(), [&](const Claim& claim) {
            return knownOr(claim.agreement, Agreement::Unknown) == words.agreement;
        });
        if (count > 0)
            parts.push_back(fmt::format("{} {}", count, count == 1 ? words.one : words.several));
    }
    return parts.empty() ? ""
                         : fmt::format("Of {}, {}.", formatCount(claims.size(), "claim"), formatList(parts));
}

} // namespace clgauge
