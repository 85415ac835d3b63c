#pragma once

#include "model/json/json_parser.h"
#include "model/run.h"

#include <string>

namespace clgauge::json {

/// What toJson() writes, with the members of `additions` right after the version.
std::string runText(const Run& run, const Json& additions);

} // namespace clgauge::json
