#include "model/json/json_typed.h"

#include "text/inert_text.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge::json {

void refuseUnknownKeys(const Json& object, const std::vector<std::string_view>& known) {
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (!contains(known, member.key()))
            throw Mismatch{
                fmt::format("is unknown; the nearest known key is \"{}\"", nearestWord(member.key(), known)),
                "/" + inertLine(member.key())};
    }
}

} // namespace clgauge::json
