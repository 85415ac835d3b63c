#include "model/run_json.h"

#include "model/consistency.h"
#include "model/json_fields.h"

#include <fmt/core.h>

namespace clgauge {

std::string toJson(const Run& run) {
    json::Writer writer{{{"format", runFormat}, {"version", runFormatVersion}}};
    json::fields(writer, const_cast<Run&>(run));
    return json::dump(writer.object, 1) + "\n";
}

Run runFromJson(std::string_view text) {
    const json::Json document = json::parse(text);
    if (!document.is_object() || !document.contains("format") || document["format"] != runFormat)
        throw InputError(
            fmt::format("it is JSON, but not a clgauge run: its \"format\" is not \"{}\"", runFormat));
    Run run;
    try {
        int version = 0;
        json::Reader{document}.required("version", version);
        if (version > runFormatVersion)
            throw InputError(fmt::format("it has format version {}, and this clgauge reads up to version {}; "
                                         "a newer clgauge opens it",
                                         version, runFormatVersion));
        if (version < 1)
            throw InputError(fmt::format("it has format version {}, which no clgauge has written", version));
        json::decode(document, run);
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
    checkConsistency(run);
    return run;
}

} // namespace clgauge
