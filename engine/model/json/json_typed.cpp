#include "model/json/json_typed.h"

#include "text/inert_text.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::json {

void refuseUnknownKeys(const Json& object, const std::vector<std::string_view>& known) {
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (std::find(known.begin(), known.end(), member.key()) == known.end())
            throw Mismatch{
                fmt::format("is unknown; the nearest known key is \"{}\"", nearestWord(member.key(), known)),
                "/" + inertLine(member.key())};
    }
}

} // namespace clgauge::json
